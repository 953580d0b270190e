// Cards shown large: whatever is tapped, and each new clue for a moment.

const CLUE_MS = 3600;
const library = document.getElementById("wo-library").content;
const dialog = document.getElementById("wo-closeup");
const clue = document.getElementById("wo-clue");

let fading;

const fromLibrary = (name) => library.querySelector(`[data-card="${name}"] > *`).cloneNode(true);

/** Open the cards that lie face up around `button`, and those that its data-cards names. */
export function show(button) {
  const { closeup, text = "", cards = "" } = button.dataset;
  const faceUp = button.closest("[data-scope]")?.querySelectorAll(".wo-card:not(.wo-back)") ?? [];
  const named = cards.split(" ").filter(Boolean).map(fromLibrary);
  dialog.querySelector("h2").textContent = closeup;
  dialog.querySelector("p").textContent = text;
  dialog.querySelector(".wo-spread").replaceChildren(...[...faceUp].map((card) => card.cloneNode(true)), ...named);
  dialog.showModal();
}

export function flash(text, artifacts) {
  clue.querySelector(".wo-spread").replaceChildren(...artifacts.map((id) => fromLibrary(`artifact-${id}`)));
  clue.querySelector("p").textContent = text;
  clue.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(dismiss, CLUE_MS);
}

export function dismiss() {
  clue.hidden = true;
}
