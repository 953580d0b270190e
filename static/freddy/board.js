// Panning and zooming the house, and walking pawns along its path.

import { Camera, WHOLE } from "../kit/camera.js";
import { readData } from "../kit/data.js";

const WIDTH = 1240;
const HEIGHT = 664;
const LEGIBLE_WIDTH = 900; // of the house, in pixels
const STEP_MS = 150;

const board = document.getElementById("board");
const zoomButton = document.getElementById("zoom");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const camera = new Camera({
  world: board,
  width: WIDTH,
  height: HEIGHT,
  closest: (fit) => 4 * fit,
  onResize: resized,
  onMove: () => (zoomButton.textContent = isZoomedIn() ? "Whole house" : "Zoom in"),
  tapSlop: 10,
  // Panzoom would set `overflow: hidden`, which focus can scroll. The stylesheet's `clip` cannot be.
  gestures: { panOnlyWhenZoomed: true, duration: 600, overflow: "" },
});

let wantsWhole = false;
let fittedWidth = 0;
let followed = "";
let offered = 0;

const isZoomedIn = () => camera.magnification > 1.05;
const centreOn = ({ x, y }, options) => camera.look({ x, y: y - 40 }, options);

const leadingPawn = () => readData("fr-pawns");

function fit() {
  fittedWidth = board.offsetWidth;
  const isSmall = zoomButton.offsetWidth > 0;
  const zoom = isSmall && !wantsWhole ? LEGIBLE_WIDTH / WIDTH : WHOLE;
  centreOn(leadingPawn()?.spot ?? { x: WIDTH / 2, y: HEIGHT / 2 }, { zoom, animate: false });
}

const targetsOnOffer = () => [...document.querySelectorAll(".fr-target")].filter((target) => target.getBoundingClientRect().width);

/** Pulls back until every place on offer is in sight, and returns to the pawn once there is none. */
export function showTargets() {
  const corners = targetsOnOffer().flatMap((target) => {
    const { x, y, width, height } = target.getBBox();
    return [{ x, y }, { x: x + width, y: y + height }];
  });
  if (corners.length) camera.reveal(corners, { margin: 80, animate: false });
  else if (offered) fit();
  offered = corners.length / 2;
}

// The prompt grows and shrinks with each turn, which must not undo a pinch.
function resized() {
  if (board.offsetWidth !== fittedWidth) fit();
  else if (leadingPawn()) centreOn(leadingPawn().spot, { animate: !offered });
  showTargets();
}

function follow() {
  const pawn = leadingPawn();
  const where = pawn ? JSON.stringify(pawn) : followed;
  const count = targetsOnOffer().length;
  if (where !== followed) centreOn(pawn.spot, { animate: !count });
  if (where !== followed || count !== offered) showTargets();
  followed = where;
}

/** Steps a pawn over each space of its roll. It then slides on to wherever the server has put it. */
export function walk({ seat, origin, die }) {
  const pawn = document.getElementById(`pawn-${seat}`);
  if (!pawn || calm.matches) return;
  const spots = readData("fr-house");
  const beats = die + 3;
  const frames = Array.from({ length: die + 2 }, (_, step) => {
    const { x, y } = spots[(origin + Math.min(step, die)) % spots.length];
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

// The end of a drag is not a tap on the room under the finger.
board.addEventListener("click", (event) => {
  if (camera.dragged(event)) event.stopPropagation();
});
board.addEventListener("focusin", ({ target }) => {
  if (!target.matches(":focus-visible")) return;
  const { x, y, width, height } = target.getBBox();
  centreOn({ x: x + width / 2, y: y + height / 2 });
});
zoomButton.addEventListener("click", () => {
  wantsWhole = isZoomedIn();
  fit();
});
document.addEventListener("friday:update", follow);
