// The two choices that are put together on the page: who follows her, and which cards pay for a die.
import { confirmed } from "../frame/panels.js";
import { act, toast } from "../frame/table.js";
import { readData } from "../kit/data.js";
import { dragged } from "./map.js";
import "./motion.js";
import "./pausing.js";
import "./reading.js";
import "./walking.js";

let byKeyboard = false;
const all = (selector) => [...document.querySelectorAll(selector)];
const picked = () => all('[data-pay][aria-pressed="true"]');

const price = () => readData("fg-dock").price;

function stepTo(space) {
  const party = document.querySelector('[data-party][aria-pressed="true"]')?.dataset.party ?? "0";
  return readData("fg-spaces")[space.dataset.space]?.[party];
}

async function step(space) {
  const { id, warning } = stepTo(space);
  if (!warning || (await confirmed(warning, "Go"))) act(id);
}

function nameSteps() {
  for (const space of all(".fg-space.target")) space.querySelector(".fg-reach").setAttribute("aria-label", stepTo(space).label);
}

function pick(button, on) {
  if (on && picked().length === price()) picked()[0].setAttribute("aria-pressed", "false");
  button.setAttribute("aria-pressed", on);
  document.getElementById("fg-convert").setAttribute("aria-disabled", picked().length !== price());
}

function convert(button) {
  if (picked().length !== price()) return toast(`First pick ${price()} cards in your hand to discard.`);
  return act(button.dataset.convert, { cards: picked().map((card) => card.dataset.pay) });
}

// A finger cannot hover, so a tap shows the tooltip of anything that is not an action.
function explain(element) {
  if (element.closest("[data-act], .fg-read") || !element.closest(".fg-table, .fg-panel")) return;
  const titled = element.closest("[aria-disabled]") ?? element.closest("[title]");
  if (titled) toast(titled.title[0].toUpperCase() + titled.title.slice(1));
}

function mark(spaces) {
  for (const space of all(".fg-space")) space.classList.toggle("marked", spaces.includes(space.dataset.space));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#fg-how")) return document.getElementById("open-rules").click();
  const target = event.target.closest("[data-space], [data-party], [data-pay], [data-convert]");
  if (!target) return explain(event.target);
  const { space, party, pay } = target.dataset;
  if (space) {
    if (dragged(event)) return;
    if (stepTo(target)) step(target);
    else toast(target.querySelector("title").textContent);
  } else if (party) {
    for (const button of all("[data-party]")) button.setAttribute("aria-pressed", button === target);
    nameSteps();
  } else if (pay) {
    pick(target, target.getAttribute("aria-pressed") !== "true");
  } else {
    convert(target);
  }
});

document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key)) return;
  byKeyboard = Boolean(event.target.closest("main"));
  const space = event.target.closest(".fg-space.target");
  if (!space) return;
  event.preventDefault();
  step(space);
});
document.addEventListener("pointerdown", () => { byKeyboard = false; }, true);

// A control often goes with the decision that it answered. The keyboard then moves to the next one.
document.addEventListener("friday:update", () => {
  nameSteps();
  for (const control of all(".fg-hinted")) control.classList.remove("fg-hinted");
  if (!byKeyboard || document.activeElement.matches("button, input, textarea, [tabindex]")) return;
  const next = ["#fg-errands [data-act]", ".target .fg-reach", "#fg-dock :is([data-act], [data-pay])", "#fg-prompt button:last-child"];
  next.map((selector) => document.querySelector(selector)).find(Boolean)?.focus();
});

nameSteps();

document.addEventListener("friday:marks", ({ detail }) => mark(detail.marks));
document.addEventListener("friday:hint", ({ detail: hint }) => {
  mark([hint.detail?.to]);
  const control = document.querySelector(`main :is([data-act="${hint.id}"], [data-convert="${hint.id}"])`);
  control?.classList.add("fg-hinted");
  control?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hint.detail?.party) document.querySelector(`[data-party="${hint.detail.party}"]`)?.click();
  if (!hint.args?.cards) return;
  for (const button of picked()) pick(button, false);
  for (const card of hint.args.cards) pick(document.querySelector(`[data-pay="${card}"][aria-pressed="false"]`), true);
});
