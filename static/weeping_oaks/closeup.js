// Cards shown large: whatever is tapped, and each new clue for a moment.

const CLUE_MS = 3600;
const TOGETHER_MS = 50;
const library = document.getElementById("wo-library").content;
const dialog = document.getElementById("wo-closeup");
const clue = document.getElementById("wo-clue");

let fading;
let recent = [];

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

/** Show a clue. Two that come together, as when artifacts are passed, are shown side by side. */
export function flash(text, artifacts) {
  recent = [...recent.filter(({ at }) => Date.now() - at < TOGETHER_MS), { text, artifacts, at: Date.now() }].slice(-2);
  const shown = recent.flatMap((each) => each.artifacts);
  clue.querySelector(".wo-spread").replaceChildren(...shown.map((id) => fromLibrary(`artifact-${id}`)));
  clue.querySelector("p").textContent = recent.map((each) => each.text).join(" ");
  clue.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(dismiss, CLUE_MS);
}

export function dismiss() {
  clue.hidden = true;
}
