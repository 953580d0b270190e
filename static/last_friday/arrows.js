// Arrows at the edge of the map, towards what is out of sight: the goal, the last sighting and the viewer's pawn.

import * as camera from "./camera.js";
import { html, svg } from "./draw.js";
import * as facts from "./facts.js";
import { ownPlan } from "./plans.js";
import { routeGoal } from "./routing.js";

/** @typedef {{x: number, y: number}} Point */

const SIZE = 44; // pixels
const layer = /** @type {HTMLElement} */ (facts.byId("arrows"));

function ownPlace() {
  const seat = facts.traveller();
  return seat === "maniac" ? facts.hisCircle() : facts.camper(seat)?.place;
}

function goal() {
  const plan = ownPlan();
  return routeGoal() ?? (plan && !("arrived" in plan && plan.arrived) ? plan.to : undefined);
}

/** The latest that he is known to have been anywhere, for those who cannot see him. */
function lastSeen() {
  return facts.hisCircle() ? undefined : facts.sightings().at(-1)?.circle;
}

const ARROWS = [
  { name: "goal", label: "Show your goal", place: goal },
  { name: "seen", label: "Show where he was last seen", place: lastSeen },
  { name: "own", label: "Show your pawn", place: ownPlace },
].map(({ name, label, place }) => {
  const face = name === "goal" ? svg("path", { class: "flag", d: "M-5 10V-10L9-5-5 0" }) : svg("use");
  const tip = svg("path", { class: "tip", d: "M22 0 13-8V8Z" });
  const picture = svg("svg", { viewBox: "-22 -22 44 44", "aria-hidden": true }, tip, svg("circle", { r: 15 }), face);
  const button = Object.assign(html("button", "", picture), { ariaLabel: label, title: label, hidden: true });
  button.dataset.arrow = name;
  button.onclick = () => camera.lookAt(place());
  layer.append(button);
  return { name, place, button, face, tip };
});

/**
 * Where the line from the middle of `box` to `point` leaves room for an arrow.
 * @param {DOMRect} box
 * @param {Point} point
 */
function onEdge(box, point) {
  const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const [dx, dy] = [point.x - middle.x, point.y - middle.y];
  const share = Math.min((box.width - SIZE) / 2 / Math.abs(dx), (box.height - SIZE) / 2 / Math.abs(dy));
  return { x: middle.x + dx * share, y: middle.y + dy * share };
}

/**
 * The nearest spot round the edge from `wanted` that covers none of `taken`, if there is one.
 * @param {DOMRect} box
 * @param {Point} wanted
 * @param {Point[]} taken
 */
function clearSpot(box, wanted, taken) {
  const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const heading = Math.atan2(wanted.y - middle.y, wanted.x - middle.x);
  return Array.from({ length: 25 }, (_, n) => heading + Math.ceil(n / 2) * (n % 2 ? 0.08 : -0.08))
    .map((angle) => onEdge(box, { x: middle.x + Math.cos(angle), y: middle.y + Math.sin(angle) }))
    .find((spot) => taken.every(({ x, y }) => Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) >= SIZE));
}

/** The middles of whatever else can be pressed on the map. */
function pressable() {
  const targets = [...document.querySelectorAll("#lf-targets .target")].map((target) =>
    camera.toScreen(target.getAttribute("data-place")),
  );
  const tools = [...document.querySelectorAll(".lf-tools button")].map((tool) => tool.getBoundingClientRect());
  return [...targets, ...tools.map((box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 }))];
}

export function drawArrows() {
  const lost = ARROWS.filter(({ place }) => facts.turn().asking && place() && !camera.sees(place()));
  for (const arrow of ARROWS) if (!lost.includes(arrow)) arrow.button.hidden = true;
  if (!lost.length) return;
  const [box, origin, taken] = [camera.uncovered(), layer.getBoundingClientRect(), pressable()];
  const seat = facts.traveller();
  for (const { name, place, button, face, tip } of lost) {
    const point = camera.toScreen(place());
    const spot = clearSpot(box, point, taken);
    button.hidden = !spot;
    if (!spot) continue;
    taken.push(spot);
    const him = name === "seen" || seat === "maniac";
    button.className = name === "seen" ? "" : (seat ?? "");
    button.style.translate = `${spot.x - origin.left - SIZE / 2}px ${spot.y - origin.top - SIZE / 2}px`;
    if (name !== "goal") face.setAttribute("href", him ? "#i-maniac" : `#c-${seat}`);
    tip.setAttribute("transform", `rotate(${(Math.atan2(point.y - spot.y, point.x - spot.x) * 180) / Math.PI})`);
  }
}

camera.onMove(drawArrows);
