// Panning and pinching the village, and keeping whoever is acting in sight.
import Panzoom from "../vendor/panzoom-4.6.2/panzoom.es.js";

const WIDTH = 1200;
const HEIGHT = 660;
const LEGIBLE = 0.6; // pixels to a map unit, below which names are too small to read
const DRAG = 8;

const world = document.getElementById("fg-world");
const port = world.parentElement;
const panzoom = Panzoom(world, { minScale: 1, maxScale: 5, contain: "outside", cursor: "default", duration: 450 });
let flipped = false; // whether the player has asked for the other of the two zooms
let followed = "";
let pressed = null;

const fit = () => Math.min(port.clientWidth / WIDTH, port.clientHeight / HEIGHT);

function frame(animate) {
  followed = document.getElementById("fg-pieces").dataset.follow;
  if (!fit()) return;
  const [x, y] = followed.split(" ").map(Number);
  const cramped = port.clientWidth < WIDTH * LEGIBLE;
  const scale = cramped === flipped ? 1 : Math.max(LEGIBLE / fit(), 1.6);
  // Pan no farther than brings the map's edge to the window's.
  const toward = (offset, size, window) => {
    const slack = Math.max(0, (size * fit() - window / scale) / 2);
    return Math.max(-slack, Math.min(slack, offset * fit()));
  };
  const pan = [toward(WIDTH / 2 - x, WIDTH, port.clientWidth), toward(HEIGHT / 2 - y + 20, HEIGHT, port.clientHeight)];
  panzoom.setOptions({ contain: undefined });
  panzoom.zoom(scale, { animate });
  panzoom.pan(...pan, { animate });
  panzoom.setOptions({ contain: "outside" });
}

/** Whether a click is only the end of a drag. */
export function dragged(click) {
  return click.detail > 0 && pressed && Math.hypot(click.clientX - pressed.x, click.clientY - pressed.y) > DRAG;
}

port.addEventListener("pointerdown", (event) => { pressed = { x: event.clientX, y: event.clientY }; }, true);
port.addEventListener("wheel", panzoom.zoomWithWheel);
document.getElementById("fg-zoom").addEventListener("click", () => {
  flipped = !flipped;
  frame(true);
});
document.addEventListener("friday:update", () => {
  if (document.getElementById("fg-pieces").dataset.follow !== followed) frame(true);
});
// Panzoom sets its own starting pan in a timer, so ours has to come after that.
setTimeout(() => new ResizeObserver(() => frame(false)).observe(port));
