// One tap makes a PNG of a finished game: its drawing from the server, and under it the result and the names.

import { toast } from "./notices.js";

/**
 * @typedef {{name: string, role: string, won: boolean}} Credit
 * @typedef {{title: string, summary: string, at: number, credits: Credit[]}} Caption
 */

const WIDTH = 1600;
const MARGIN = 56;
const COLUMNS = 3;
const DATE = 420; // the room that it takes beside the title
const LINE = 56;
const CREDIT = 112;
const [INK, MUTED, GOLD, NIGHT] = ["#ece7dc", "#a3aebb", "#f2b950", "#090d12"];
const FONTS = {
  title: "84px Creepster",
  summary: "500 42px Inter, system-ui, sans-serif",
  name: "600 44px Inter, system-ui, sans-serif",
  small: "400 30px Oswald, system-ui, sans-serif",
};

/** @type {Map<string, File>} */
const made = new Map();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 */
function wrap(pen, text) {
  pen.font = FONTS.summary;
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * @param {HTMLImageElement} art
 * @param {Caption} caption
 */
function paint(art, { title, summary, at, credits }) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(text: string, font: string, colour: string, x: number, y: number, room?: number) => void} */
  const write = (text, font, colour, x, y, room) => {
    Object.assign(pen, { font, fillStyle: colour });
    pen.fillText(text, x, y, room);
  };
  const lines = wrap(pen, summary);
  const top = Math.round((WIDTH * art.height) / art.width);
  const creditsTop = top + 190 + lines.length * LINE + 30;
  canvas.width = WIDTH;
  canvas.height = creditsTop + Math.ceil(credits.length / COLUMNS) * CREDIT - 16;
  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(art, 0, 0, WIDTH, top);

  write(title, FONTS.title, GOLD, MARGIN, top + 110, WIDTH - 2 * MARGIN - DATE);
  for (const [index, line] of lines.entries()) write(line, FONTS.summary, INK, MARGIN, top + 180 + index * LINE);
  const column = (WIDTH - 2 * MARGIN) / COLUMNS;
  for (const [index, { name, role, won }] of credits.entries()) {
    const [x, y] = [MARGIN + (index % COLUMNS) * column, creditsTop + Math.floor(index / COLUMNS) * CREDIT];
    // The isolates let a name run in its own direction.
    write(`\u2068${name}\u2069`, FONTS.name, won ? GOLD : INK, x, y, column - 30);
    write(won ? `${role} · won` : role, FONTS.small, MUTED, x, y + 42, column - 30);
  }
  pen.textAlign = "right";
  const date = new Date(at * 1000).toLocaleDateString("en-GB", { dateStyle: "long" });
  write(`Friday Night · ${date}`, FONTS.small, MUTED, WIDTH - MARGIN, top + 100);
  return canvas;
}

/** @param {string} address */
async function make(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(30000) });
  if (!response.ok) throw new Error(`The picture was refused with ${response.status}.`);
  /** @type {{art: string, caption: Caption}} */
  const { art, caption } = await response.json();
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(art.trim())}` });
  await Promise.all([image.decode(), ...Object.values(FONTS).map((font) => document.fonts.load(font))]);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => paint(image, caption).toBlob(resolve));
  if (!png) throw new Error("The canvas gave no PNG.");
  const file = new File([png], `${caption.title.toLowerCase().replace(/\W+/g, "-")}.png`, { type: png.type });
  made.set(address, file);
  return file;
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {File} file */
async function offer(file) {
  if (!navigator.canShare?.({ files: [file] })) return download(file);
  // A share sheet can be refused, as when the tap is too long ago. Closing it is no failure.
  await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || download(file));
}

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-picture]"));
  const address = button?.dataset.picture;
  if (!address || button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await offer(made.get(address) ?? (await make(address)));
  } catch {
    toast("The picture could not be made. Try again in a moment.");
  }
  button.ariaDisabled = null;
});
