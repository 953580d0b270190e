// A note of the analysis on the board: the move that was played, the better one, and the places at stake.

import { frame } from "./camera.js";
import { fill, line, ring } from "./draw.js";

/** @typedef {{played?: string[], better?: string[], praised?: string[], marked?: string[]}} Drawing */

/** @type {string[]} */
let places = [];

/** What the camera should show, while a note is open. */
export const notedPlaces = () => places;

/**
 * @param {string[]} nodes
 * @param {string} className
 */
function route(nodes, className) {
  const end = nodes.at(-1);
  return end ? [line(nodes, className), ring(end, `target ${className}`, 9)] : [];
}

document.addEventListener("friday:note", (event) => {
  const drawing = /** @type {CustomEvent<Drawing | undefined>} */ (event).detail;
  const { played = [], better = [], praised = [], marked = [] } = drawing ?? {};
  // Marked places can be a whole camp away, and the two moves must stay large enough to tell apart.
  places = [...played, ...(better.length ? better : [...praised, ...marked])];
  fill("note", [
    route(better, "better"),
    route(praised, "better"),
    route(played, "played"),
    marked.map((place) => ring(place, "doomed")),
  ]);
  frame(places);
});
