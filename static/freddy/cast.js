// The character that a player has chosen. It is sent with their starting room, and offered again in the next game.

import { recall, remember } from "../frame/storage.js";
import { toast } from "../frame/table.js";

const KEY = "freddy-character";
const choices = () => [.../** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[data-character]"))];
const wanted = () => choices().find((choice) => choice.dataset.character === recall(KEY));
let wasFree = false;

/** The arguments of a start. They are empty once the choice is over. */
export function chosenCharacter() {
  const choice = wanted();
  return choice && !choice.disabled ? { character: choice.dataset.character } : {};
}

/** @param {string} character */
export function choose(character) {
  remember(KEY, character);
  show();
}

function show() {
  const choice = wanted();
  if (wasFree && choice?.disabled) toast("Somebody has just taken your character. Choose another.");
  wasFree = choice?.disabled === false;
  for (const each of choices()) each.setAttribute("aria-pressed", String(wasFree && each === choice));
}

document.addEventListener("friday:update", show);
show();
