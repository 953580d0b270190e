// Pan, pinch and zoom. On a small screen the camera follows the action; on a large one only if it is out of sight.

import Panzoom from "../vendor/panzoom-4.6.2/panzoom.es.js";
import { byId, stillness } from "./facts.js";
import { HEIGHT, WIDTH, at } from "./map.js";

const LEGIBLE = 0.4; // pixels to a unit, below which the numbers cannot be read
const CLOSE = 0.8;
const CLOSEST = 1.6;
const MARGIN = 85; // units kept around what is framed
const GUTTER = 40; // pixels on the right, where the buttons are
const TAP_SLOP = 8; // pixels that a finger may drift without panning

const board = byId("board");
const world = byId("world");
const panzoom = Panzoom(world, {
  canvas: true,
  cursor: "",
  minScale: 1,
  step: 0.5,
  duration: 450,
  pinchAndPan: true,
  handleStartEvent: () => {},
});

let fit = 1; // pixels to a unit when the whole map shows
let framed = [];

export const pixelsPerUnit = () => fit * panzoom.getScale();

export function toMap({ clientX, clientY }) {
  const box = world.getBoundingClientRect();
  return { x: ((clientX - box.left) / box.width) * WIDTH, y: ((clientY - box.top) / box.height) * HEIGHT };
}

/** Where a place is in the window, or will be once the camera has come to rest. */
export function toScreen(place) {
  const { left, top, width, height } = board.getBoundingClientRect();
  const offset = (axis) => (at(place)[axis] - centre()[axis]) * pixelsPerUnit();
  return { x: left + width / 2 + offset("x"), y: top + height / 2 + offset("y") };
}

function centre() {
  const { x, y } = panzoom.getPan();
  return { x: WIDTH / 2 - x / fit, y: HEIGHT / 2 - y / fit };
}

/** Look at a point, or as near to it as keeps the window full of map. */
function look(point, zoom, animate = true, overshoot = 0) {
  const options = { animate: animate && !stillness.matches, force: true };
  const pixels = Math.max(fit, Math.min(zoom, CLOSEST));
  const offset = (wanted, size, window) => {
    const slack = Math.max(0, size - window / pixels) / 2 + overshoot / pixels;
    return Math.max(-slack, Math.min(slack, size / 2 - wanted)) * fit;
  };
  panzoom.zoom(pixels / fit, options);
  panzoom.pan(offset(point.x, WIDTH, board.clientWidth), offset(point.y, HEIGHT, board.clientHeight), options);
}

function inView(place) {
  const { x, y } = centre();
  const spare = (window) => window / pixelsPerUnit() / 2 - 30;
  return Math.abs(at(place).x - x) < spare(board.clientWidth) && Math.abs(at(place).y - y) < spare(board.clientHeight);
}

function closeIn(places, closest, animate) {
  const span = (axis) => {
    const values = places.map((place) => at(place)[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: high - low + 2 * MARGIN };
  };
  const [x, y] = [span("x"), span("y")];
  const pixels = Math.min(closest, (board.clientWidth - GUTTER) / x.size, board.clientHeight / y.size);
  look({ x: x.middle + GUTTER / 2 / pixels, y: y.middle }, pixels, animate);
}

/** Make these places the subject. */
export function frame(places, animate = true) {
  framed = places;
  if (!places.length) return;
  if (fit < LEGIBLE) closeIn(places, CLOSE, animate);
  else if (!places.every(inView)) closeIn(places, pixelsPerUnit(), animate);
}

/** Move no more than it takes for these places to be seen. */
export function reveal(places) {
  if (!places.every(inView)) closeIn(places, pixelsPerUnit());
}

export function zoom(way) {
  if (way !== "fit") look(centre(), pixelsPerUnit() * (way === "in" ? 1.5 : 1 / 1.5));
  else if (panzoom.getScale() > 1.01 || !framed.length) look(centre(), fit);
  else closeIn(framed, Math.max(CLOSE, fit * 1.6));
}

/** Call back on a press that was neither a pan nor a pinch. */
export function onTap(callback) {
  let press = null;
  board.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  board.addEventListener("pointerup", (event) => {
    const still = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= TAP_SLOP;
    press = null;
    if (still) callback(event);
  });
}

function measure() {
  const [before, zoomed] = [centre(), panzoom.getScale() > 1.01 && pixelsPerUnit()];
  fit = Math.min(board.clientWidth / WIDTH, board.clientHeight / HEIGHT) || fit;
  Object.assign(world.style, {
    width: `${WIDTH * fit}px`,
    height: `${HEIGHT * fit}px`,
    margin: `${(board.clientHeight - HEIGHT * fit) / 2}px ${(board.clientWidth - WIDTH * fit) / 2}px`,
  });
  panzoom.setOptions({ maxScale: Math.max(2, CLOSEST / fit) });
  look(before, zoomed || fit, false);
}

measure();
new ResizeObserver(() => {
  measure();
  frame(framed, false);
}).observe(board);
// Panzoom goes to its starting position in a timer of its own.
setTimeout(() => frame(framed, false));

// While a hand moves the map it is one picture, and afterwards it is drawn sharp again.
let resting;
function handle() {
  world.style.willChange = "transform";
  clearTimeout(resting);
  resting = setTimeout(() => (world.style.willChange = ""), 700);
}
board.addEventListener("pointermove", (event) => event.buttons && handle());
board.addEventListener("wheel", handle, { passive: true });

// A little past the edge is allowed, to get a corner out from under the buttons.
world.addEventListener("panzoomend", () => look(centre(), pixelsPerUnit(), true, panzoom.getScale() > 1.01 ? 60 : 0));
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const [pointer, middle, before] = [toMap(event), centre(), pixelsPerUnit()];
    const after = Math.max(fit, Math.min(CLOSEST, before * Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 300)));
    const keep = (axis) => pointer[axis] + ((middle[axis] - pointer[axis]) * before) / after;
    look({ x: keep("x"), y: keep("y") }, after, false);
  },
  { passive: false },
);
