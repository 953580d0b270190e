// A short playback of the log since the viewer's last turn. A game may draw each step, on `friday:playback`.

import { fetchPart } from "./api.js";
import { eventOf } from "./log-folding.js";
import { emit } from "./morph.js";
import { toast } from "./notices.js";
import { closeSheet } from "./panels.js";

const MOST_STEPS = 10; // beyond which a step has several lines
const MOST_LINES = 3; // of a step
const MOST_LETTERS = 130; // of a step with several lines, which a phone then shows whole
const LONGEST_STEP = 8000; // milliseconds, enough for a tale

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.querySelector(`#playback${name}`));

/** @type {HTMLElement[][]} */
let steps = [];
let shown = 0;
let timer = 0;

/** @param {HTMLElement[]} lines */
const lettersIn = (lines) => lines.reduce((sum, line) => sum + (line.textContent?.length ?? 0), 0);

/**
 * A marked line ends its step, and the start of a round joins what follows it.
 * @param {HTMLElement[]} lines
 */
function stepsOf(lines) {
  const size = Math.min(MOST_LINES, Math.ceil(lines.length / MOST_STEPS));
  /** @type {HTMLElement[][]} */
  const found = [];
  for (const line of lines) {
    const step = found.at(-1);
    const { mark, kind } = step?.at(-1)?.dataset ?? {};
    const fits = step && step.length < size && lettersIn([...step, line]) <= MOST_LETTERS;
    if (step && !mark && (fits || kind === "round")) step.push(line);
    else found.push([line]);
  }
  return found;
}

function stop() {
  if (part("").hidden) return;
  clearTimeout(timer);
  part("").hidden = true;
  emit("playback", { events: [], step: 0 });
}

function next() {
  clearTimeout(timer);
  const lines = steps[shown++];
  if (!lines) return stop();
  part("-lines").replaceChildren(...lines);
  part("-count").textContent = `${shown} of ${steps.length}`;
  part("-next").textContent = shown < steps.length ? "Next" : "Done";
  part("").hidden = false;
  emit("playback", { events: lines.map(eventOf), step: shown });
  // With reduced motion nothing changes until it is asked to.
  if (!stillness.matches) timer = setTimeout(next, Math.min(LONGEST_STEP, 700 + 25 * lettersIn(lines)));
}

/** @param {number} [seen] On coming back: the last line that this browser showed. */
export async function playBack(seen) {
  const text = await fetchPart(seen === undefined ? "missed" : `missed?seen=${seen}`);
  const holder = document.createElement("template");
  holder.innerHTML = text;
  const lines = [...holder.content.querySelectorAll("li")];
  if (!lines.length) return seen === undefined ? toast("There is nothing to play back just now.") : undefined;
  for (const line of lines) line.removeAttribute("id");
  [steps, shown] = [stepsOf(lines), 0];
  closeSheet();
  next();
  if (seen === undefined) part("-next").focus();
}

if (part("")) {
  part("-start").addEventListener("click", () => playBack());
  part("-next").addEventListener("click", next);
  part("-skip").addEventListener("click", stop);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  // Whoever reaches for the game has caught up.
  document
    .querySelector(".play")
    ?.addEventListener("pointerdown", ({ target }) => target instanceof Node && !part("").contains(target) && stop(), {
      capture: true,
    });
}
