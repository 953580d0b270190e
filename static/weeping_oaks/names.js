// The rules tell of roles: "the Priest". Wherever the frame shows their words, this puts the person's name with it.

import { readData } from "../kit/data.js";

const TOLD = "#log > li:not([data-kind=table]), #result .grow > p:first-of-type, #choices button, #pane-moments button";

/**
 * What the server said, so that a seat that changes hands can be named afresh.
 * @type {WeakMap<Node, {said: string, shown: string}>}
 */
const texts = new WeakMap();

/**
 * @param {Element} element
 * @param {Record<string, string>} people By role.
 */
function nameIn(element, people) {
  const roles = new RegExp(`\\b[Tt]he (${Object.keys(people).join("|")})\\b`, "g");
  for (const node of element.childNodes) {
    if (!(node instanceof Text)) continue;
    const known = texts.get(node);
    const said = known?.shown === node.data ? known.said : node.data;
    const shown = said.replace(roles, (whole, role) => people[role] ?? whole);
    texts.set(node, { said, shown });
    if (node.data !== shown) node.data = shown;
  }
}

function nameEveryone() {
  const people = readData("wo-people");
  for (const element of document.querySelectorAll(TOLD)) nameIn(element, people);
}

nameEveryone();
// The frame makes its pop-ups from the log's lines after this, so they have the names too.
document.addEventListener("friday:update", nameEveryone);
document.addEventListener("friday:hint", () => {
  const toast = document.querySelector("#toasts > :last-child");
  if (toast) nameIn(toast, readData("wo-people"));
});
// Earlier lines come with no update.
const log = document.getElementById("log");
if (log) new MutationObserver(nameEveryone).observe(log, { childList: true });
