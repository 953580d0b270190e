// Panning and zooming the house, and walking pawns along its path.

import Panzoom from "../vendor/panzoom-4.6.2/panzoom.es.js";

const WIDTH = 1240;
const HEIGHT = 664;
const LEGIBLE_WIDTH = 900; // of the house, in pixels
const STEP_MS = 150;

const night = document.getElementById("night");
const board = document.getElementById("board");
const zoomButton = document.getElementById("zoom");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const view = Panzoom(board, { minScale: 1, maxScale: 4, panOnlyWhenZoomed: true, cursor: "" });

// Panzoom sets `overflow: hidden`, which focus can scroll. The stylesheet's `clip` cannot be.
night.style.overflow = "";

let wantsWhole = false;
let fittedWidth = 0;
let followed = "";
let pressedAt = [0, 0];

function spot(element) {
  const [x, y] = element.getAttribute("transform").match(/[\d.]+/g).map(Number);
  return { x, y };
}

/** Pans as near to (x, y) as keeps the house on screen. */
function settle(x, y, animate) {
  const scale = view.getScale();
  const within = (value, size, room) => {
    const most = Math.max(0, (size - room / scale) / 2);
    return Math.min(most, Math.max(-most, value));
  };
  const [left, top] = [within(x, board.offsetWidth, night.offsetWidth), within(y, board.offsetHeight, night.offsetHeight)];
  view.pan(left, top, { animate: animate && !calm.matches, duration: 600, force: true });
  zoomButton.textContent = scale > 1.05 ? "Whole house" : "Zoom in";
}

function centreOn({ x, y }, animate = true) {
  const unit = board.offsetWidth / WIDTH;
  settle((WIDTH / 2 - x) * unit, (HEIGHT / 2 - y + 40) * unit, animate);
}

const leadingPawn = () => document.querySelector(".fr-pawn.is-active") ?? document.querySelector(".fr-pawn.is-mine");

function fit() {
  fittedWidth = board.offsetWidth;
  const isSmall = zoomButton.offsetWidth > 0;
  view.zoom(isSmall && !wantsWhole ? LEGIBLE_WIDTH / board.offsetWidth : 1);
  centreOn(leadingPawn() ? spot(leadingPawn()) : { x: WIDTH / 2, y: HEIGHT / 2 }, false);
}

function follow() {
  const pawn = leadingPawn();
  const where = pawn ? pawn.id + pawn.getAttribute("transform") : followed;
  if (where !== followed) centreOn(spot(pawn));
  followed = where;
}

/** Steps a pawn over each space of its roll. It then slides on to wherever the server has put it. */
export function walk({ seat, origin, die }) {
  const pawn = document.getElementById(`pawn-${seat}`);
  if (!pawn || calm.matches) return;
  const spaces = document.querySelectorAll(".fr-house .fr-sign");
  const beats = die + 3;
  const frames = Array.from({ length: die + 2 }, (_, step) => {
    const { x, y } = spot(spaces[(origin + Math.min(step, die)) % spaces.length]);
    return { transform: `translate(${x}px, ${y}px)`, offset: step / beats, easing: "ease-in-out" };
  });
  pawn.animate(frames, beats * STEP_MS);
}

export function slash() {
  if (calm.matches) return;
  const [hidden, shown] = ["inset(0 0 100% 100%)", "inset(0)"];
  const frames = [{ clipPath: hidden, opacity: 1 }, { clipPath: shown, opacity: 1, offset: 0.15 }, { clipPath: shown, opacity: 0 }];
  document.getElementById("slash").animate(frames, 1400);
}

board.addEventListener("panzoomend", ({ detail }) => settle(detail.x, detail.y, true));
board.addEventListener("pointerdown", (event) => (pressedAt = [event.clientX, event.clientY]));
// The end of a drag is not a tap on the room under the finger.
board.addEventListener("click", (event) => {
  if (event.detail && Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > 10) event.stopPropagation();
});
board.addEventListener("focusin", ({ target }) => {
  if (!target.matches(":focus-visible")) return;
  const { x, y, width, height } = target.getBBox();
  centreOn({ x: x + width / 2, y: y + height / 2 });
});
zoomButton.addEventListener("click", () => {
  wantsWhole = view.getScale() > 1.05;
  fit();
});
document.addEventListener("friday:update", follow);
// The prompt grows and shrinks with each turn, which must not undo a pinch.
new ResizeObserver(() => {
  if (board.offsetWidth !== fittedWidth) fit();
  else if (leadingPawn()) centreOn(spot(leadingPawn()));
}).observe(night);
// Panzoom sets its own starting pan a moment after it is made.
setTimeout(fit);
