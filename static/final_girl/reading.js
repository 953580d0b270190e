// A card in words on a tap, and a question before what looks like a slip.

import { confirmed } from "../frame/panels.js";
import { act } from "../frame/table.js";

const reader = /** @type {HTMLDialogElement} */ (document.getElementById("fg-reader"));

/** @param {DOMStringMap} card */
function read({ name = "", words = "" }) {
  reader.querySelector("h2")?.replaceChildren(name);
  reader.querySelector("p")?.replaceChildren(words);
  reader.showModal();
}

// On the body, so that it comes before the frame's listener, which would send the action.
document.body.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  const { ask, act: id, words } = button.dataset;
  if (words) read(button.dataset);
  if (!(ask && id)) return;
  event.preventDefault();
  if (await confirmed(ask)) act(id);
});

let pointedAt = "";

/** A card that the lesson names may be far along its row. */
function showLessonCard() {
  const selector = document.getElementById("lesson")?.dataset.pointsAt ?? "";
  if (selector && selector !== pointedAt) {
    document.querySelector(`.fg-card:is(${selector})`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  pointedAt = selector;
}

document.addEventListener("friday:update", showLessonCard);
showLessonCard();

// A mouse's wheel turns only one way, and a row of cards scrolls the other.
document.getElementById("stage")?.addEventListener(
  "wheel",
  ({ target, deltaX, deltaY }) => {
    if (target instanceof Element && !deltaX) target.closest("#fg-hand, #fg-tableau")?.scrollBy(deltaY, 0);
  },
  { passive: true },
);
