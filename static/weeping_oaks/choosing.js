// Picking a card and a target. The server sends a hidden button for each legal pair (data-from, data-to);
// this only remembers what has been picked, lights what could be picked next, and shows the matching button.

import { keep, kept } from "./kept.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const choices = () => all("#wo-prompt [data-from]");
const distinct = (values) => [...new Set(values)];
const sources = () => distinct(choices().map((button) => button.dataset.from));

let { source = null, target = null, offered = "" } = kept("card");

/** What the picked card can be aimed at: seats, artifacts, or "" if it needs no target. */
export function targets() {
  return choices().filter((button) => button.dataset.from === source).map((button) => button.dataset.to);
}

/** Pick a card, or put it back. Returns whether it is one that can be picked. */
export function pickSource(id) {
  if (!sources().includes(id)) return false;
  source = source === id ? null : id;
  target = null;
  paint();
  return true;
}

/** Pick a target. Returns whether it is one that can be picked. */
export function pickTarget(id) {
  if (!targets().includes(id)) return false;
  target = id;
  paint();
  return true;
}

/** Pick the card and target of an action, if it has any. */
export function pickAction(id) {
  const button = choices().find((each) => each.dataset.act === id);
  if (!button) return;
  [source, target] = [button.dataset.from, button.dataset.to];
  paint();
}

export function focusConfirm() {
  choices().find((button) => !button.hidden)?.focus({ preventScroll: true });
}

/** A morph wipes what was painted, so this runs after each one. Picks last as long as the same actions do. */
export function paint() {
  const now = choices().map((button) => button.dataset.act).join();
  if (now !== offered) [offered, source, target] = [now, null, null];
  if (sources().includes("")) source = "";
  if (targets().length === 1) [target] = targets();
  keep("card", { source, target, offered });

  for (const button of choices()) button.hidden = button.dataset.from !== source || button.dataset.to !== target;
  for (const card of all("[data-source]")) light(card, sources().includes(card.dataset.source), card.dataset.source === source);
  for (const seat of all("[data-target]")) light(seat, targets().includes(seat.dataset.target), seat.dataset.target === target);

  const step = source === null ? "source" : target === null ? "target" : "confirm";
  const about = { target: source, confirm: choices().find((button) => !button.hidden)?.dataset.act }[step];
  for (const words of all("#wo-prompt [data-when]")) words.hidden = words.dataset.when !== step || words.dataset.about !== about;
  // Half-way through an offer, a second bright button would be pressed by mistake.
  for (const button of all("#wo-prompt [data-kind]:not([data-from])")) button.hidden = step === "confirm";
}

function light(element, open, picked) {
  element.classList.toggle("open", open);
  element.classList.toggle("picked", picked);
  if (open) element.setAttribute("aria-pressed", picked);
  else element.removeAttribute("aria-pressed");
}
