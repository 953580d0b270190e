// What the log's events look like: a short moment for a sighting or a kill, and a card between chapters.

import { sound } from "../frame/table.js";
import { toScreen } from "./camera.js";
import { noteWay, pictureOfDeath } from "./death.js";
import { disc, flash, html, icon, on, ring } from "./draw.js";
import { byId, camper, tokenName } from "./facts.js";
import { noteWalk } from "./pieces.js";

const MOMENT_SECONDS = 3.2;
const DEATH_SECONDS = 7; // there is more to read
const NEWS_SECONDS = 6;
const BACKLOG = 4; // moments; any more would tell of things long past
const SCENE_SECONDS = document.body.dataset.screen === "replay" ? 2.5 : 12;

const moments = [];
const scenes = [];
let news = [];
let sceneTimer;
let momentTimer;

/** The places where something has just happened, for the camera. */
export function recentNews() {
  news = news.filter(({ time }) => performance.now() - time < NEWS_SECONDS * 1000);
  return news.map(({ place }) => place);
}

export const forgetNews = () => (news = []);

const portrait = (who) => Object.assign(html("img", "lf-portrait"), { src: new URL(`portraits/${who}.svg`, import.meta.url), alt: "" });
const burst = (place, className) => flash([on(place, `ripple ${className}`, disc(30), disc(30))], 4);

function nextMoment() {
  const [moment] = moments;
  byId("moment").replaceChildren(...(moment ? [moment.element] : []));
  if (!moment) return;
  if (moment.place) {
    const { top, height } = byId("moment").getBoundingClientRect();
    // Once the camera has moved, keep the banner off the place that it is about.
    setTimeout(() => moment.element.classList.toggle("low", toScreen(moment.place).y < top + height / 3), 50);
    burst(moment.place, moment.element.classList.contains("grim") ? "blood" : "spoken");
  }
  momentTimer = setTimeout(endMoment, ((moment.element.matches(".kill") ? DEATH_SECONDS : MOMENT_SECONDS) * 1000) / Math.min(moments.length, 2));
}

function endMoment() {
  clearTimeout(momentTimer);
  moments.shift();
  nextMoment();
}

/** On a phone a banner can hide the targets, so a tap on it takes it away. Returns whether it did. */
export function dismissMomentAt({ clientX: x, clientY: y }) {
  const box = moments[0]?.element.getBoundingClientRect();
  const hit = Boolean(box) && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  if (hit) endMoment();
  return hit;
}

function moment({ mark, text }, picture, mood, place) {
  const element = html("div", mood, picture, html("b", "", mark), html("span", "", text));
  if (place) news.push({ place, time: performance.now() });
  if (moments.length >= BACKLOG) moments.splice(1, 1);
  if (moments.push({ element, place }) === 1) nextMoment();
}

function nextScene() {
  const holder = byId("scene");
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren(...scenes.slice(0, 1));
  holder.hidden = !scenes.length;
  clearTimeout(sceneTimer);
  if (scenes.length) sceneTimer = setTimeout(dismissScene, SCENE_SECONDS * 1000);
  if (hadFocus) byId("board").focus({ preventScroll: true });
}

/** Returns whether there was a card to dismiss. */
export function dismissScene() {
  if (!scenes.shift()) return false;
  nextScene();
  return true;
}

function scene(template) {
  const card = byId(template).content.firstElementChild.cloneNode(true);
  if (scenes.push(card) === 1) nextScene();
  return card;
}

function reckoning({ mark, text, data }) {
  const card = scene("reckoning");
  card.querySelector("h2").textContent = mark;
  card.querySelector(".story").textContent = data.story ? `${data.story} ${data.gain}` : text; // 1.0 stored only the text
  for (const [side, picture, winner] of [["salvation", "lantern", "campers"], ["terror", "corpse", "maniac"]]) {
    const column = card.querySelector(`.${side}`);
    column.classList.toggle("ahead", data.ahead === winner);
    column.querySelector("b").textContent = data[side];
    column.querySelector(".heap").append(...Array.from({ length: data[side] }, () => icon(picture)));
  }
}

function death(event) {
  const { shapes, places } = pictureOfDeath(event.data);
  flash(shapes, DEATH_SECONDS);
  news.push(...places.map((place) => ({ place, time: performance.now() })));
  moment({ ...event, text: `${event.text} ${event.data.how ?? ""}` }, portrait(event.data.card), "grim kill", event.data.dot);
}

// A spare token is explained in the prompt, and a banner would cover its dots.
const FORGONE = { peek: "No peek", push: "No push", dash: "No step" };
const SHOWS = {
  chapter: ({ data }) => scene(`chapter-${data.chapter}`),
  score: reckoning,
  sighting: (event) => moment(event, portrait("maniac"), "grim", String(event.data.circle)),
  kill: death,
  caught: (event) => moment(event, portrait(camper(event.data.colour).card), "glad"),
  predestined: (event) => moment(event, portrait(camper(event.data.colour).card), "glad"),
  inside: (event) => event.mark && moment(event, portrait(camper(event.data.colour).card), "glad"),
  open: (event) => event.mark && moment(event, icon("axe"), "grim"),
  token: (event) => moment({ ...event, mark: tokenName(event.data.token) }, icon(event.data.token), "grim"),
  find(event) {
    const mark = event.mark || tokenName(event.data.token);
    moment({ ...event, mark }, icon(event.data.token), event.mark ? "grim" : "glad");
  },
  hearing(event) {
    flash(event.data.circles.map((circle) => ring(String(circle), event.data.heard ? "passed danger" : "passed")), 5);
    moment({ ...event, mark: event.mark || "Nothing" }, icon("hearing"), event.data.heard ? "grim" : "glad");
  },
  forgone: (event) => event.data.question in FORGONE && moment({ ...event, mark: FORGONE[event.data.question] }, icon("warning"), "glad"),
  near_miss: (event) => moment(event, portrait(camper(event.data.colour).card), "grim", String(event.data.circle)),
  result: (event) => moment(event, ...(event.data.side === "maniac" ? [portrait("maniac"), "grim"] : [icon("lantern"), "glad"])),
  move({ data }) {
    noteWalk(data);
    noteWay(data);
  },
};
const SOUNDS = { chapter: "chapter", sighting: "sighting", kill: "kill", move: "step", find: "card", card: "card", result: "win" };

export function showEvent(event) {
  const { kind } = event.detail;
  if (kind in SOUNDS) sound(SOUNDS[kind]);
  if (!(kind in SHOWS)) return;
  event.preventDefault();
  SHOWS[kind](event.detail);
}

byId("scene").addEventListener("click", dismissScene);
