// Panning and pinching the village, and keeping whoever is acting in sight.
import { Camera, WHOLE } from "../kit/camera.js";
import { readData } from "../kit/data.js";

const WIDTH = 1200;
const HEIGHT = 660;
const LEGIBLE = 0.55; // pixels to a map unit, below which names are too small to read

const world = document.getElementById("fg-world");
const camera = new Camera({
  world,
  width: WIDTH,
  height: HEIGHT,
  closest: (fit) => 5 * fit,
  onResize: () => frame(false),
  wheel: ({ deltaX, deltaY }) => Math.exp((deltaY || deltaX) < 0 ? 0.1 : -0.1),
  rigid: true,
  gestures: { cursor: "default" },
});
let flipped = false; // whether the player has asked for the other of the two zooms
let followed = "";

const focus = () => readData("fg-pieces").focus;

function frame(animate) {
  followed = JSON.stringify(focus());
  const points = focus().map(({ x, y }) => ({ x, y: y - 15 }));
  const cramped = camera.fit < 0.85 * LEGIBLE;
  if (cramped === flipped) camera.look(points[0], { zoom: WHOLE, animate });
  else camera.frame(points, { closest: cramped ? Math.max(LEGIBLE, 1.4 * camera.fit) : 1.6 * camera.fit, margin: 70, gutter: 52, animate });
}

/** Whether a click is only the end of a drag. */
export const dragged = (click) => camera.dragged(click);

document.getElementById("fg-zoom").addEventListener("click", () => {
  flipped = !flipped;
  frame(true);
});
document.addEventListener("friday:update", () => {
  if (JSON.stringify(focus()) !== followed) frame(true);
});
