// The killer's pawn passes through each space on his way.

import { readData } from "../kit/data.js";

/** @typedef {{x: number, y: number}} Point */

const STEP_MS = 480;
const still = matchMedia("(prefers-reduced-motion: reduce)");

const pawn = () => /** @type {Element} */ (document.getElementById("fg-him"));
/** @param {Point} point */
const at = ({ x, y }) => `translate(${x}px, ${y}px)`;

function look() {
  /** @type {{stands: Point, trail: Point[]}} */
  const { stands, trail } = readData("fg-pieces");
  return { stands: at(stands), trail: trail.map(at) };
}

let before = look();

document.addEventListener("friday:update", () => {
  const [last, next] = [before, look()];
  before = next;
  // A trail starts afresh with each of his turns, from where he stood.
  const goesOn = last.trail.every((point, index) => point === next.trail[index]);
  const between = next.trail.slice(Math.max(1, goesOn ? last.trail.length : 0), -1);
  if (still.matches || (last.stands === next.stands && !between.length)) return;
  pawn().animate(
    [last.stands, ...between, next.stands].map((transform) => ({ transform, easing: "ease-in-out" })),
    STEP_MS * (between.length + 1),
  );
});
