// Pan, pinch and zoom. On a small screen the camera follows the action; on a large one only if it is out of sight.

import { Camera, WHOLE } from "../kit/camera.js";
import { byId } from "./facts.js";
import { HEIGHT, WIDTH, at } from "./map.js";

const ROOMY = { width: 800, height: 560 }; // the least window in which a whole camp's numbers can be read
const FAR = 0.3; // pixels to a unit, below which routes are drawn thicker
const CLOSE = 0.8;
const CLOSEST = 1.6;
const FRAMING = { margin: 85, inset: 30 };

const board = byId("board");
const world = byId("world");
let framed = [];
let held = false; // a hand has put it somewhere, and it stays there
let wasRoomy = true;
let moved = () => {};

const camera = new Camera({
  world,
  width: WIDTH,
  height: HEIGHT,
  closest: () => CLOSEST,
  layOut,
  onResize,
  onMove: () => moved(),
  wheel: ({ deltaY }) => Math.exp(-Math.max(-60, Math.min(60, deltaY)) / 300),
  overshoot: 60,
  gutter: () => Number.parseFloat(getComputedStyle(board).getPropertyValue("--tool")) + 6,
  gestures: { canvas: true, step: 0.5, pinchAndPan: true, handleStartEvent: () => {} },
});

export const subject = () => framed;
export const pixelsPerUnit = () => camera.zoom;
export const toMap = (event) => camera.toBoard(event);
export const toScreen = (place) => camera.toScreen(at(place));
export const onTap = (callback) => camera.onTap(callback);

export const sees = (place) => camera.sees(at(place));
export const uncovered = () => camera.uncovered;

export function onMove(callback) {
  moved = callback;
  // Panzoom reports each of its steps at the next frame, by when all would draw the same.
  let drawnAt;
  world.addEventListener("panzoomchange", () => {
    if (drawnAt !== document.timeline.currentTime) callback();
    drawnAt = document.timeline.currentTime;
  });
}

/** Nobody is at a television to zoom out, so it shows the whole camp however little height its prompt leaves. */
function roomy() {
  return board.clientWidth >= ROOMY.width && (board.clientHeight >= ROOMY.height || document.body.dataset.screen === "tv");
}

function onResize() {
  if (roomy() && !wasRoomy && !held) camera.look(camera.centre, { zoom: WHOLE, animate: false });
  wasRoomy = roomy();
  frame(framed, false);
}

function hold(holding) {
  held = holding;
  byId("follow").hidden = !held;
}

export function release() {
  hold(false);
  frame(framed);
}

export function lookAt(place) {
  hold(true);
  camera.look(at(place));
}

/** Make these places the subject. A camera that is held stays put, unless they are `needed` and out of sight. */
export function frame(places, animate = true, needed = false) {
  framed = places;
  if (!places.length) return;
  if (held) return needed && reveal(places);
  if (!roomy()) camera.frame(places.map(at), { ...FRAMING, closest: CLOSE, animate });
  else camera.reveal(places.map(at), { ...FRAMING, animate });
}

/** Move no more than it takes for these places to be seen. */
export function reveal(places) {
  camera.reveal(places.map(at), FRAMING);
}

export function zoom(way) {
  hold(way !== "fit" || !camera.showsWhole);
  if (way !== "fit") camera.look(camera.centre, { zoom: camera.zoom * (way === "in" ? 1.5 : 1 / 1.5) });
  else if (!camera.showsWhole || !framed.length) camera.look(camera.centre, { zoom: WHOLE });
  else closeIn();
}

/** On the action, or on its first place if it fills the camp. */
function closeIn() {
  const framing = { ...FRAMING, closest: Math.max(CLOSE, camera.fit * 1.6) };
  camera.frame(framed.map(at), framing);
  if (camera.showsWhole) camera.frame([at(framed[0])], framing);
}

function layOut() {
  const fit = Math.min(board.clientWidth / WIDTH, board.clientHeight / HEIGHT);
  Object.assign(world.style, {
    width: `${WIDTH * fit}px`,
    height: `${HEIGHT * fit}px`,
    margin: `${(board.clientHeight - HEIGHT * fit) / 2}px ${(board.clientWidth - WIDTH * fit) / 2}px`,
  });
}

world.addEventListener("panzoomchange", () => world.classList.toggle("far", camera.zoom < FAR));

// While a hand moves the map it is one picture, and afterwards it is drawn sharp again.
let resting;
function handle() {
  world.style.willChange = "transform";
  clearTimeout(resting);
  resting = setTimeout(() => (world.style.willChange = ""), 700);
}
board.addEventListener("pointermove", (event) => event.buttons && handle());
board.addEventListener("wheel", handle, { passive: true });

board.addEventListener("pointerup", (event) => (camera.dragged(event) || !event.isPrimary) && !camera.showsWhole && hold(true));
board.addEventListener("wheel", () => hold(true), { passive: true });
