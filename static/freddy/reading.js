// Shows each tale for long enough to read it, however quickly the next ones are told.

import { recall, remember } from "../frame/storage.js";

const GLANCE_MS = 3000;
const READING_MS = 55; // for each character

const { body } = document;
const key = `freddy-read ${body.dataset.table} ${body.dataset.game}`;
const tales = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#fr-tale [data-turn]"))];
/** @param {Element | undefined} tale */
const turnOf = (tale) => Number(tale?.getAttribute("data-turn") ?? 0);
const unread = () => tales().filter((tale) => turnOf(tale) > shown);

let shown = Number(recall(key, "sessionStorage") ?? turnOf(tales().at(-1)));
let timer = 0;

function draw() {
  for (const tale of tales()) tale.hidden = turnOf(tale) !== shown;
  body.classList.toggle("is-reading", timer !== 0);
  const next = /** @type {HTMLElement} */ (document.getElementById("tale-next"));
  next.hidden = unread().length === 0;
  next.textContent = `${unread().length} more`;
}

/** @param {HTMLElement | undefined} tale One to hold for reading. Without it, the latest lies open. */
function turnTo(tale) {
  clearTimeout(timer);
  shown = turnOf(tale ?? tales().at(-1));
  remember(key, String(shown), "sessionStorage");
  timer = tale ? setTimeout(readOn, GLANCE_MS + (tale.textContent ?? "").trim().length * READING_MS) : 0;
  draw();
}

const readOn = () => turnTo(unread().find((tale) => !tale.matches(".is-own")));

function follow() {
  if (body.dataset.screen === "replay") return;
  // Whoever has just told a tale wants to see their new cards.
  if (unread().at(-1)?.matches(".is-own")) turnTo(undefined);
  else if (timer && tales().some((tale) => turnOf(tale) === shown)) draw();
  else readOn();
}

document.getElementById("fr-tale")?.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.id === "tale-next") readOn();
  if (target.id === "tale-close") turnTo(undefined);
});
document.addEventListener("friday:update", follow);
follow();
