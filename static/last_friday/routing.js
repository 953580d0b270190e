// A tap on any place asks the server for the way there, and offers to make it a plan.

import { call } from "../frame/api.js";
import { announce } from "../frame/table.js";
import { barText, showBar } from "./bar.js";
import { fill, html, line } from "./draw.js";
import * as facts from "./facts.js";
import { circles, isDot, nameOf, nearest, stops } from "./map.js";
import { pickSeat } from "./picked.js";
import { goalMark, lengthOf, order, whose } from "./plans.js";

/**
 * @typedef {object} Question
 * @property {string} seat
 * @property {string} to
 * @property {() => void} onClose
 * @property {{turns: number, spare: number, nodes: string[]}} [route]
 * @property {string} [refusal]
 */

/** @type {Question | null} */
let question = null;
let requests = 0;

export const routeGoal = () => question?.to;

/**
 * Ask for the way to the nearest place that the viewer could stand on, if one is within `reach`.
 * @param {{x: number, y: number}} point
 * @param {number} reach
 * @param {() => void} onClose
 */
export function askRoute(point, reach, onClose) {
  const seat = facts.traveller();
  const places = seat === "maniac" ? circles() : [...stops().filter(isDot), ...facts.travel().indoors];
  const to = nearest(point, places, reach);
  if (!seat || !to) return closeRoute();
  question = { seat, to, onClose };
  drawRoute();
  fetchRoute(true);
}

/** The answer goes out of date with every move. */
export function renewRoute() {
  if (!question) return;
  const seat = facts.traveller();
  if (!seat) return closeRoute();
  const other = seat !== question.seat;
  if (other) question = { seat, to: question.to, onClose: question.onClose };
  drawRoute();
  fetchRoute(other);
}

export function closeRoute() {
  const closed = question;
  question = null;
  fill("asked", []);
  closed?.onClose();
}

/** @param {boolean} aloud */
async function fetchRoute(aloud) {
  const [asked, number] = [question, ++requests];
  if (!asked) return;
  const reply = await call("GET", `routes/${asked.seat}?to=${encodeURIComponent(asked.to)}`);
  if (asked !== question || number !== requests) return;
  if (JSON.stringify([asked.route, asked.refusal]) === JSON.stringify([reply.data, reply.message])) return;
  [asked.route, asked.refusal] = [reply.data, reply.message];
  drawRoute();
  if (aloud) announce(barText());
}

/** @param {Question} asked */
function describe({ seat, to, route, refusal }) {
  if (refusal) return [whose(seat), refusal];
  if (route && !route.turns) return [whose(seat), `This is ${nameOf(to)}, where you are.`];
  const length = route ? html("b", route.spare < 0 ? "danger" : "", `${lengthOf(route)}.`) : "…";
  const tell = seat === "maniac" && route ? " They will notice if a plan pauses." : "";
  return [`${whose(seat)}To ${nameOf(to)}: `, length, tell];
}

/**
 * @param {string} seat
 * @param {string} [to]
 */
async function settle(seat, to) {
  const asked = question;
  if ((await order(seat, to)) && asked === question) closeRoute();
}

function nextCamper() {
  const { seats } = facts.travel();
  pickSeat(seats[(seats.indexOf(question?.seat ?? "") + 1) % seats.length]);
  document.dispatchEvent(new CustomEvent("lf:picked"));
}

function drawRoute() {
  if (!question) return;
  const { seat, to, route } = question;
  const { seats, mayPlan, plans } = facts.travel();
  const planned = plans.some((plan) => plan.seat === seat && plan.to === to);
  const go = { label: "Walk there", style: "primary", disabled: !route?.turns, press: () => settle(seat, to) };
  fill("asked", [route && line(route.nodes, "route asked"), goalMark(seat, to)]);
  showBar(describe(question), [
    { label: "Close", icon: "cross", style: "quiet", press: closeRoute },
    seats.length > 1 && { label: "Other camper", press: nextCamper },
    mayPlan && (planned ? { label: "Cancel the plan", press: () => settle(seat) } : go),
  ]);
}
