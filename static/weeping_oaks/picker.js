// The sheet of all twelve artifacts: one to ask about, or three to guess.

import { act } from "../frame/table.js";
import { readData } from "../kit/data.js";
import { focusConfirm, pickTarget, targets } from "./choosing.js";
import { keep, kept } from "./kept.js";

const sheet = () => readData("wo-picker-sheet");
const dialog = document.getElementById("wo-picker");
const guessButton = () => document.querySelector("#wo-prompt [data-guess]");
const artifacts = () => [...dialog.querySelectorAll("[data-artifact]")];

let mode = null;
let named = [];

/** Bring back a guess that was being put together when the page was left. */
export function reopen() {
  const guess = kept("guess");
  if (guess.named && isGuess(guess.id)) open("guess", guess.named);
}

const keepGuess = () => keep("guess", dialog.open && mode === "guess" ? { id: guessButton()?.dataset.guess, named } : {});
dialog.addEventListener("close", keepGuess);

export const isGuess = (id) => id === guessButton()?.dataset.guess;

/** Whether the picked card wants an artifact as its target. */
export const wantsArtifact = () => artifacts().some((button) => targets().includes(button.dataset.artifact));

/** Open the sheet to "ask" or to "guess". A guess starts from `suggested`, or from the last three suspects. */
export function open(wanted, suggested) {
  mode = wanted;
  named = suggested ?? (mode === "guess" ? sheet().solved : []);
  paint();
  dialog.showModal();
  keepGuess();
}

export function paint() {
  if (dialog.open && !(mode === "guess" ? guessButton() : wantsArtifact())) dialog.close();
  for (const part of dialog.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== mode;
  for (const button of artifacts()) button.setAttribute("aria-pressed", named.includes(button.dataset.artifact));
  const confirm = document.getElementById("wo-name-them");
  const { size, warnings } = sheet();
  const warning = named.map((id) => warnings[id]).findLast(Boolean) ?? "";
  document.getElementById("wo-guess-warning").textContent = warning;
  confirm.disabled = named.length < size;
  confirm.className = `button ${warning ? "danger" : "primary"}`;
  confirm.textContent = confirm.disabled ? `Choose ${size - named.length} more` : `Name these three${warning && " anyway"}`;
  document.getElementById("wo-which")?.toggleAttribute("hidden", !wantsArtifact());
}

dialog.addEventListener("click", (event) => {
  const id = event.target.closest("[data-artifact]")?.dataset.artifact;
  if (id && mode === "ask") {
    pickTarget(id);
    dialog.close();
    focusConfirm();
  } else if (id) {
    named = named.includes(id) ? named.filter((each) => each !== id) : [...named, id].slice(-sheet().size);
    keepGuess();
    paint();
  } else if (event.target.id === "wo-name-them") {
    dialog.close();
    act(guessButton().dataset.guess, { artifacts: named });
  }
});
