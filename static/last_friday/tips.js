// Every token, card and marker explains itself on hover, focus or tap.

import { pixelsPerUnit, toScreen } from "./camera.js";
import { html, icon } from "./draw.js";
import * as facts from "./facts.js";
import { at, nearest } from "./map.js";

const { byId, legend } = facts;
const EXPLAINED = "[data-tip], [data-token], [data-card]";
const tip = byId("tip");
let subject = null;

/** The tip goes above `box` if it fits below `ceiling`, and otherwise under it. */
function show(about, content, box, ceiling = 0) {
  if (about === subject) return;
  subject = about;
  tip.replaceChildren(...content);
  tip.hidden = false;
  tip.togglePopover?.(true);
  const { offsetWidth: width, offsetHeight: height } = tip;
  const within = (value, most) => `${Math.max(8, Math.min(value, most - 8))}px`;
  tip.style.left = within(box.left + box.width / 2 - width / 2, innerWidth - width);
  tip.style.top = within(box.top - height > ceiling + 16 ? box.top - height - 8 : box.bottom + 8, innerHeight - height);
}

export function hideTip() {
  if (subject) tip.togglePopover?.(false);
  tip.hidden = true;
  subject = null;
}

const note = (...content) => html("div", "lf-legend", ...content);
const card = (id) => byId(`card-${id}`).content.cloneNode(true);

function explainElement(element) {
  const { tip: name, token, card: cardId, why } = element.dataset;
  const content = cardId ? card(cardId) : note(legend(name ?? token), ...(why ? [html("em", "", why)] : []));
  show(element, [content], element.getBoundingClientRect());
}

function sightingNote({ vague, round }) {
  const when = round ? `in round ${round}` : "at the start of the chapter";
  return note(icon("maniac"), html("b", "", "Last sighting"), html("span", "", `He was ${vague ? "here or one circle away" : "here"} ${when}.`));
}

/** What there is to say about each place, as functions that make it. */
function notesByPlace() {
  const notes = new Map();
  const add = (place, make) => place && notes.set(place, [...(notes.get(place) ?? []), make]);
  const [sighting, { due }] = [facts.sightings().at(-1), facts.draft()];
  for (const { place, shows, face } of facts.tokens()) {
    add(place, () => note(legend(face ?? shows), ...(face ? [html("em", "", "It lies face down.")] : [])));
  }
  for (const camper of facts.campers().filter((each) => each.card)) {
    add(camper.place, () => note(html("b", "", camper.name), card(camper.card).querySelector(".ability")));
  }
  add(facts.boat(), () => note(legend("boat")));
  add(sighting?.circle, () => sightingNote(sighting));
  add(due?.circle, () => note(icon("eye"), html("b", "", "Next reveal"), html("span", "", `Round ${due.round} will show them this circle.`)));
  return notes;
}

/** Explain whatever lies within `reach` of a point on the map. */
export function explainAt(point, reach) {
  const notes = notesByPlace();
  const place = nearest(point, [...notes.keys()].filter(at), reach);
  if (!place) return hideTip();
  const { x, y } = toScreen(place);
  const size = 70 * pixelsPerUnit();
  const box = new DOMRect(x - size, y - size, 2 * size, 2 * size);
  show(place, notes.get(place).map((make) => make()), box, byId("board").getBoundingClientRect().top);
}

document.addEventListener("pointerover", (event) => {
  if (event.pointerType !== "mouse" || byId("board").contains(event.target)) return;
  const element = event.target.closest(EXPLAINED);
  if (element) explainElement(element);
  else hideTip();
});
document.addEventListener("click", ({ target }) => {
  if (byId("board").contains(target)) return;
  const element = target.closest("[data-tip], [data-card]");
  if (element) explainElement(element);
  else hideTip();
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(EXPLAINED) && target.matches(":focus-visible")) explainElement(target);
  else hideTip();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
