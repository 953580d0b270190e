// The desk where a tale is written. It lights words as they are typed; the server alone accepts a tale.

import { recall, remember } from "../frame/storage.js";
import { act } from "../frame/table.js";
import { redrawRow } from "../kit/buttons.js";
import { finished, phrases } from "./ghostwriter.js";
import { mentions, words } from "./wording.js";

const byId = (id) => document.getElementById(id);
const desk = byId("desk");
const text = byId("desk-text");

// Copies of a card are told apart by the ids of their buttons in the hand.
const picked = new Set();
let destination = "";
let staying = false;
let refusal = "";
let sending = false;
let demanded = false;

const page = document.body.dataset;
const draftKey = `freddy-tale ${page.table} ${page.player} ${page.screen}`;

const held = () => [...document.querySelectorAll(".fr-held")].filter((card) => card.dataset.forms);
const journeys = () => [...document.querySelectorAll("[data-journey]")];
const journey = () => journeys().find((option) => option.dataset.journey === destination);
const canTell = () => Boolean(journey()?.dataset.id);
const fare = () => journey()?.dataset.fare.split(",").filter(Boolean) ?? [];
const isFare = (card) => fare().some((id) => card.id === `held-${id}-1`);
const chosen = () => held().filter((card) => picked.has(card.id) || isFare(card));

export const isOpen = () => Boolean(desk) && !desk.hidden;

/** Opens the desk, bound for `room`: "" is to stay, and none keeps the draft's destination. */
export function open(room = destination) {
  destination = room;
  if (room) staying = false;
  desk.hidden = false;
  draw();
  // On a phone the keyboard would cover the cards that must be picked first.
  (matchMedia("(pointer: coarse)").matches ? byId("desk-close") : text).focus();
}

function close() {
  if (desk.contains(document.activeElement)) document.querySelector("button[data-desk]")?.focus();
  desk.hidden = true;
  draw();
}

export function toggle(card) {
  refusal = card.dataset.forms ? "" : `${card.dataset.title} can never be told.`;
  if (chosen().includes(card)) picked.delete(card.id);
  else picked.add(card.id);
  if (isFare(card)) destination = "";
  else if (!destination && picked.has(card.id)) setOffWith(card);
  draw();
}

/** Whoever picks the cards for a journey means to go there, unless they then press "Stay here". */
function setOffWith(card) {
  const ids = chosenIds();
  for (const option of journeys()) {
    const cards = option.dataset.fare.split(",");
    if (!cards.includes(card.dataset.card) || !cards.every((id) => ids.includes(id))) continue;
    // The fare is paid with first copies.
    for (const id of cards) {
      picked.delete(chosen().find((each) => each.dataset.card === id).id);
      picked.add(`held-${id}-1`);
    }
    destination = option.dataset.journey;
    staying = false;
    return;
  }
}

/** The span of text that each card would use, chosen cards first. */
function spansOf(cards) {
  const said = words(text.value);
  const unused = new Map();
  const spans = new Map();
  for (const card of cards) {
    const { card: id, forms } = card.dataset;
    if (!unused.has(id)) unused.set(id, mentions(said, forms.split(",")));
    const span = unused.get(id).shift();
    if (span) spans.set(card, span);
  }
  return spans;
}

function element(tag, content, className = "") {
  return Object.assign(document.createElement(tag), { textContent: content, className });
}

function drawLights(spans) {
  const pieces = [];
  let at = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    pieces.push(text.value.slice(at, start), element("mark", text.value.slice(Math.max(at, start), end)));
    at = Math.max(at, end);
  }
  byId("desk-lights").replaceChildren(...pieces, `${text.value.slice(at)}\n`);
  byId("desk-lights").scrollTop = text.scrollTop;
}

function chip(card, className, label, description) {
  const button = element("button", label, className);
  return Object.assign(button, { type: "button", ariaLabel: description, id: `chip-${card.id}`, onclick: () => toggle(card) });
}

function drawWords(cards, others, spans) {
  const focused = document.activeElement?.id ?? "";
  redrawRow(byId("desk-words"), [
    ...cards.map((card) => {
      const [name, said] = [card.dataset.title, spans.has(card)];
      return chip(card, said ? "is-said" : "", name, `${name}, ${said ? "used" : "not used yet"}. Take it back`);
    }),
    ...others
      .filter((card) => spans.has(card))
      .map((card) => chip(card, "is-offered", `+ ${card.dataset.title}`, `Play ${card.dataset.title} too`)),
  ]);
  if (focused.startsWith("chip-")) (byId(focused) ?? text).focus();
}

function advice(cards, spans) {
  const missing = cards.filter((card) => !spans.has(card)).length;
  if (!cards.length) return "Pick cards from your hand below. Each one that you tell is replaced.";
  if (missing) return `${missing} more ${missing === 1 ? "word" : "words"} to work in, in any form.`;
  return canTell() ? "Every word is in." : "Every word is in. It will keep until you can tell it.";
}

function draw() {
  const cards = chosen();
  const others = held().filter((card) => !cards.includes(card));
  const spans = spansOf([...cards, ...others]);
  for (const card of held()) {
    card.ariaPressed = isOpen() ? String(cards.includes(card)) : null;
    card.classList.toggle("is-said", spans.has(card));
  }
  for (const option of journeys()) option.ariaPressed = String(option === journey());
  drawLights(cards.filter((card) => spans.has(card)).map((card) => spans.get(card)));
  drawWords(cards, others, spans);
  const status = byId("desk-status");
  const message = refusal || advice(cards, spans);
  if (status.textContent !== message) status.textContent = message;
  status.classList.toggle("is-refusal", Boolean(refusal));
  byId("desk-length").textContent = `${text.value.length} / ${text.maxLength}`;
  byId("desk-tell").disabled = !canTell();
  byId("desk-tell").textContent = journey()?.dataset.button ?? "Tell it";
  keep();
}

function keep() {
  const draft = { game: page.game, text: text.value, picked: [...picked], destination, staying, open: isOpen() };
  remember(draftKey, text.value || picked.size || destination ? JSON.stringify(draft) : null);
}

/** The words outlast a rematch. The cards do not. */
function restore() {
  const draft = JSON.parse(recall(draftKey));
  if (!draft) return;
  text.value = draft.text;
  if (draft.game !== page.game) return;
  for (const id of draft.picked) picked.add(id);
  ({ destination, staying } = draft);
  desk.hidden = !draft.open;
}

function ghostwrite() {
  if (!chosen().length) {
    const usual = held().filter((card) => card.dataset.deck === "B");
    for (const card of usual.slice(0, phrases().usual_words)) picked.add(card.id);
  }
  const spans = spansOf(chosen());
  const missing = chosen().filter((card) => !spans.has(card));
  const closing = missing.filter(isFare).length === fare().length ? (journey()?.dataset.closing ?? "") : "";
  const rest = missing.filter((card) => !(closing && isFare(card))).map(({ dataset }) => ({ id: dataset.card, name: dataset.title }));
  const longer = missing.length ? finished(text.value, rest, closing, text.maxLength) : text.value;
  refusal = missing.length && longer === text.value ? "There is no room for the missing words. Shorten your tale." : "";
  text.value = longer;
  draw();
}

async function send(args) {
  if (sending || !canTell()) return;
  sending = true;
  const { ok, message } = await act(journey().dataset.id, { ...args, end: true }).finally(() => (sending = false));
  refusal = ok ? "" : message;
  if (!ok) return draw();
  picked.clear();
  staying = false;
  text.value = destination = "";
  close();
}

const chosenIds = () => chosen().map((card) => card.dataset.card);

function tell() {
  if (text.value.trim()) return send({ cards: chosenIds(), text: text.value });
  refusal = "Write your tale first, or have it written for you.";
  draw();
}

/** Follows the game: forgets cards that have gone, and opens itself when a space demands a tale. */
function follow() {
  for (const id of picked) if (!byId(id)) picked.delete(id);
  if (!journey()) destination = "";
  // A move or a new card can open a journey to cards that were picked before it.
  for (const card of chosen()) if (!destination && !staying) setOffWith(card);
  const due = Number(journey()?.dataset.due ?? 0);
  if (due && !demanded) {
    const owed = held().filter((card) => card.dataset.deck === "B");
    const unpicked = owed.filter((card) => !picked.has(card.id));
    for (const card of unpicked.slice(0, Math.max(0, due - (owed.length - unpicked.length)))) picked.add(card.id);
    open();
  }
  demanded = due > 0;
  if (isOpen() && !document.querySelector("button[data-desk]")) close();
  draw();
}

export function showHint({ id, args }) {
  const option = journeys().find((each) => each.dataset.id === id);
  if (!option) return;
  picked.clear();
  for (const wanted of args?.cards ?? []) {
    picked.add(held().find((card) => card.dataset.card === wanted && !picked.has(card.id))?.id);
  }
  destination = option.dataset.journey;
  staying = !destination;
  open();
}

if (desk) {
  text.addEventListener("input", () => {
    refusal = "";
    draw();
  });
  text.addEventListener("scroll", () => (byId("desk-lights").scrollTop = text.scrollTop));
  desk.addEventListener("submit", (event) => {
    event.preventDefault();
    tell();
  });
  desk.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) tell();
  });
  desk.addEventListener("click", ({ target }) => {
    if (target.id === "desk-close") close();
    if (target.id === "desk-ghost") ghostwrite();
    if (!("journey" in target.dataset)) return;
    destination = target.dataset.journey;
    staying = !destination;
    draw();
  });
  document.addEventListener("friday:update", follow);
  restore();
  follow();
}
