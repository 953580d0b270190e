// What follows the host's choice of game in the lobby: the tab's title and the rules.

import { fetchPart } from "./api.js";

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#rules"));
const text = /** @type {HTMLElement} */ (dialog.querySelector(".rules-text"));
const chosen = () => /** @type {HTMLElement} */ (document.querySelector("#poster")).dataset;
const lobbyClasses = document.body.className;

/** The game and options whose rules the panel has, or is fetching. */
let shown = "";

async function showRules() {
  const { choice = "", classes } = chosen();
  if (!dialog.open || choice === shown) return;
  shown = choice;
  const html = await fetchPart("rules");
  if (choice !== shown) return;
  text.innerHTML = html || "<p>The rules could not be loaded. Close this and try again.</p>";
  document.body.className = `${lobbyClasses} ${classes}`;
}

document.addEventListener("friday:rules", showRules);
document.addEventListener("friday:update", () => {
  document.title = `${chosen().title} · Friday Night`;
  showRules();
});
// The game's styles came with its rules, and go with them.
dialog.addEventListener("close", () => {
  shown = "";
  text.replaceChildren();
  document.body.className = lobbyClasses;
});
