// The lesson: each step waits for the player to do the thing that it describes. coach.html has the words.

import { recall, remember } from "../frame/storage.js";
import { byId, sightings, turn } from "./facts.js";
import { isCircle } from "./map.js";

const coach = byId("coach");
const steps = [...coach.querySelectorAll("[data-step]")];
const names = steps.map((step) => step.dataset.step);
const button = coach.querySelector("button");
const key = `last-friday lesson ${location.pathname}`;
const done = new Set();
try {
  for (const name of JSON.parse(recall(key, "sessionStorage")) ?? []) done.add(name);
} catch {}

/** A reveal is taught when it happens, whatever is still to do, and not before. */
function current() {
  const seen = sightings().length > 0;
  if (seen && !done.has("reveal")) return "reveal";
  return names.find((name) => !done.has(name) && !(seen && name === "glow") && (seen || name !== "reveal"));
}

function show() {
  const now = current();
  coach.hidden = !now || (now === "dots" && turn().asking !== "walk");
  for (const step of steps) step.hidden = step.dataset.step !== now;
  coach.querySelector(".eyebrow").textContent = `Lesson ${names.indexOf(now) + 1} of ${names.length}`;
  button.textContent = now === "done" ? "Got it" : "Skip";
}

function finish(...finished) {
  for (const name of finished) done.add(name);
  remember(key, JSON.stringify([...done]), "sessionStorage");
  show();
}

document.addEventListener("lf:chosen", () => finish("dots"));
document.addEventListener("lf:inspected", ({ detail: circle }) => {
  if (current() === "circles") finish("circles");
  else if (current() === "reveal" && circle === sightings().at(-1).circle) finish("reveal");
});
document.addEventListener("friday:event", ({ detail: { kind, data } }) => {
  if (kind === "move") finish("dots", "confirm", ...(current() === "passing" && data.nodes.some(isCircle) ? ["passing"] : []));
  if (kind === "find") finish("tents");
});
document.addEventListener("friday:update", show);
button.addEventListener("click", () => finish(current()));
show();
