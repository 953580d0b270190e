// Panning and pinching the village, and keeping whoever is acting in sight.
import { Camera, WHOLE } from "../kit/camera.js";

const WIDTH = 1200;
const HEIGHT = 660;
const LEGIBLE = 0.6; // pixels to a map unit, below which names are too small to read

const world = document.getElementById("fg-world");
const port = world.parentElement;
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

function frame(animate) {
  followed = document.getElementById("fg-pieces").dataset.follow;
  const [x, y] = followed.split(" ").map(Number);
  const cramped = port.clientWidth < WIDTH * LEGIBLE;
  const zoom = cramped === flipped ? WHOLE : Math.max(LEGIBLE, 1.6 * camera.fit);
  camera.look({ x, y: y - 20 }, { zoom, animate });
}

/** Whether a click is only the end of a drag. */
export const dragged = (click) => camera.dragged(click);

document.getElementById("fg-zoom").addEventListener("click", () => {
  flipped = !flipped;
  frame(true);
});
document.addEventListener("friday:update", () => {
  if (document.getElementById("fg-pieces").dataset.follow !== followed) frame(true);
});
