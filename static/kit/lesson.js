// The lesson card: closing a step, outlining what it points at, and leaving the board a third of the window.

import { recall, remember } from "../frame/storage.js";

const { body } = document;
const key = `friday-lesson ${body.dataset.table} ${body.dataset.game}`;
const board = document.querySelector("[data-board]") ?? document.getElementById("stage");

const card = () => document.getElementById("lesson");
const shownStep = () => `${card()?.dataset.step} ${card()?.dataset.title}`;

/** A card that would take more than the board can spare scrolls instead. */
function fit() {
  const height = card()?.offsetHeight;
  if (!height || !board?.clientWidth) return;
  const spare = board.clientHeight - (innerWidth * innerHeight) / 3 / board.clientWidth;
  body.style.setProperty("--lesson-room", `${Math.max(0, Math.floor(height + spare) - 1)}px`);
}

function show() {
  const closed = recall(key, "sessionStorage") === shownStep();
  const selector = closed ? "" : card()?.dataset.pointsAt;
  body.classList.toggle("lesson-closed", closed);
  for (const old of document.querySelectorAll("[data-lesson-target]")) old.removeAttribute("data-lesson-target");
  if (selector) for (const target of document.querySelectorAll(selector)) target.setAttribute("data-lesson-target", "");
  fit();
}

if (card() && board) {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#lesson-close"))) return;
    remember(key, shownStep(), "sessionStorage");
    show();
  });
  document.addEventListener("friday:update", show);
  // In the next frame, since fitting resizes the very thing that is observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(board);
  show();
}
