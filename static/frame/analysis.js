// A replay's analysis: the graph of each side's chances, and the notes on the moves that mattered.

import { emit } from "./morph.js";
import { jumpTo } from "./replay.js";

/**
 * @typedef {{step: number, kind: string, title: string, text: string, seat: string, player: string, marks: string, drawing: Record<string, string[]>}} Note
 * @typedef {{sides: string[], chances: Record<string, number>[], turning_points: Note[], praise: Note[], summary: string}} Analysis
 * @typedef {Note & {pin: string, heading: string}} Stop
 */

const SNAP = 16; // pixels from a pin within which a press goes to its note

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const graph = byId("graph");
const last = Math.max(1, Number(scrub.max));

/** @type {Stop[]} */
let stops = [];
/** @type {Stop | undefined} */
let open;
/** @type {Stop | undefined} Two notes can be about one step, so the one that was asked for is remembered. */
let wanted;
let shownStep = scrub.valueAsNumber;
let summary = "";

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @returns {Promise<Analysis>} */
async function fetchAnalysis() {
  for (;;) {
    const response = await fetch(`${document.body.dataset.base}/analysis`, { signal: AbortSignal.timeout(15000) });
    if (!response.ok) throw new Error(`The analysis was refused with ${response.status}.`);
    const reply = await response.json();
    if (response.status === 200) return reply;
    byId("analysing").querySelector("progress")?.setAttribute("value", reply.done);
  }
}

/** @param {Analysis} analysis */
function drawGraph({ sides, chances }) {
  const points = chances.map((chance) => `${chance.step / last},${1 - chance[sides[0]]}`).join(" ");
  graph.querySelector("polyline")?.setAttribute("points", points);
  graph.querySelector("polygon")?.setAttribute("points", `0,1 ${points} 1,1`);
  for (const stop of stops.filter(({ pin }) => pin)) {
    const pin = element("b", "pin", stop.pin);
    pin.style.left = `${(100 * stop.step) / last}%`;
    pin.style.setProperty("--row", `${stops.indexOf(stop) % 3}`); // so that near pins do not hide each other
    graph.append(pin);
  }
  const follow = () => {
    const step = scrub.valueAsNumber;
    graph.querySelector("line")?.setAttribute("transform", `translate(${step / last})`);
    const first = Math.round(100 * chances[step][sides[0]]);
    graph.querySelectorAll(".chance").forEach((label, index) => {
      label.textContent = `${sides[index]} ${index ? 100 - first : first}%`;
    });
    scrub.ariaValueText = `Step ${step}: ${sides[0]} ${first}%, ${sides[1]} ${100 - first}%`;
  };
  scrub.addEventListener("input", follow);
  follow();
  graph.hidden = false;
}

function listStops() {
  const items = stops.map((stop) => {
    const button = element("button", "", element("b", "", stop.heading), " ", stop.text);
    button.dataset.step = String(stop.step);
    button.addEventListener("click", () => visit(stop));
    return element("li", "", button);
  });
  byId("moments").prepend(...items);
}

function showNote() {
  const before = open;
  open = wanted?.step === shownStep ? wanted : stops.find(({ step }) => step === shownStep);
  const opening = !open && shownStep === 0 && stops.length > 0;
  byId("note").hidden = !open && !opening;
  byId("note-title").textContent = open?.heading ?? "How the game was decided";
  byId("note-player").textContent = open?.player ?? "";
  byId("note-text").textContent = open?.text ?? summary;
  byId("note-key").hidden = !open;
  for (const key of byId("note-key").querySelectorAll("span")) key.hidden = !open?.drawing[key.className]?.length;
  byId("note-better").textContent = ["bad luck", "fair risk"].includes(open?.kind ?? "") ? "Safer" : "Better";
  byId("note").dataset.seat = open?.seat ?? "";
  byId("try-note").hidden = !open;
  byId("note-marks").textContent = open?.marks ?? "";
  byId("next-note").textContent = !open ? "Show me" : open === stops.at(-1) ? "The end" : "Next";
  if (open !== before) emit("note", open?.drawing);
}

/** @param {Stop} stop */
function visit(stop) {
  wanted = stop;
  jumpTo(stop.step);
  showNote();
}

/** @param {PointerEvent} event */
function press(event) {
  const { left, width } = graph.getBoundingClientRect();
  const gaps = [...graph.querySelectorAll(".pin")].map((pin) => {
    const box = pin.getBoundingClientRect();
    return Math.hypot(box.left + box.width / 2 - event.clientX, box.top + box.height / 2 - event.clientY);
  });
  const least = Math.min(...gaps);
  if (least <= SNAP) visit(stops[gaps.indexOf(least)]);
  else jumpTo(Math.round(((event.clientX - left) / width) * last));
}

async function start() {
  byId("analysing").hidden = false;
  byId("analyse-again").hidden = true;
  const analysis = await fetchAnalysis().catch(() => null);
  byId("analysing").hidden = true;
  byId("analyse-again").hidden = analysis !== null;
  if (!analysis) return;
  summary = analysis.summary;
  stops = [
    ...analysis.turning_points.map((note, index) => ({
      ...note,
      pin: `${index + 1}`,
      heading: `${index + 1}. ${note.kind[0].toUpperCase()}${note.kind.slice(1)} · ${note.title}`,
    })),
    ...analysis.praise.map((note) => ({ ...note, pin: "", heading: note.title })),
  ];
  drawGraph(analysis);
  listStops();
  showNote();
}

graph.addEventListener("pointerdown", (event) => {
  graph.setPointerCapture(event.pointerId);
  press(event);
});
graph.addEventListener("pointermove", (event) => graph.hasPointerCapture(event.pointerId) && press(event));
document.addEventListener("friday:step", (event) => {
  shownStep = /** @type {CustomEvent<{step: number}>} */ (event).detail.step;
  showNote();
});
byId("next-note").addEventListener("click", () => {
  const next = stops[open ? stops.indexOf(open) + 1 : 0];
  if (next) visit(next);
  else jumpTo(last);
});
byId("try-note").addEventListener("click", () => byId("open-fork").click());
byId("analyse-again").addEventListener("click", start);
start();
