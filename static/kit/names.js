// The rules tell of characters: "the Priest". Outside a table's log, which comes named, this puts the person's name with each.
// The game's page carries them as the script data of #full-names.

import { readData } from "./data.js";

const TOLD =
  ".screen-replay #log > li:not([data-kind=table]), #result .grow > p:first-of-type, #choices button, #pane-moments button";

/**
 * What the server said, so that a seat that changes hands can be named afresh.
 * @type {WeakMap<Node, {said: string, shown: string}>}
 */
const texts = new WeakMap();

/**
 * Whom an aside such as "Freddy (Mom)" stands for, since brackets cannot hold a second pair.
 * @param {string} said
 * @param {Record<string, string>} people
 */
function unmasked(said, people) {
  const [, mask, role = ""] = said.match(/(\w+) \(([^)]+)\)/) ?? [];
  return people[role] ? ` ${mask} was ${people[role]}.` : "";
}

/**
 * @param {Element} element
 * @param {Record<string, string>} people By character.
 */
function nameIn(element, people) {
  const roles = new RegExp(`(\\(?)\\b(?:[Tt]he )?(${Object.keys(people).join("|")})\\b|: “.*`, "gs");
  for (const node of element.childNodes) {
    if (!(node instanceof Text)) continue;
    const known = texts.get(node);
    const said = known?.shown === node.data ? known.said : node.data;
    // A character in brackets is an aside already, and what a player wrote stays as it is.
    const named = said.replace(roles, (whole, bracket, role) => (bracket || !role ? whole : people[role]));
    const shown = element.closest("#result") ? named + unmasked(said, people) : named;
    texts.set(node, { said, shown });
    if (node.data !== shown) node.data = shown;
  }
}

function nameEveryone() {
  const people = readData("full-names");
  for (const element of document.querySelectorAll(TOLD)) nameIn(element, people);
}

nameEveryone();
document.addEventListener("friday:update", nameEveryone);
document.addEventListener("friday:hint", () => {
  const toast = document.querySelector("#toasts > :last-child");
  if (toast) nameIn(toast, readData("full-names"));
});
document.addEventListener("friday:earlier", nameEveryone);
