// The side's plans on the map, and a strip that says what the viewer's own plan is doing.

import { call } from "../frame/api.js";
import { refresh, whileSending } from "../frame/link.js";
import { announce, toast } from "../frame/table.js";
import { redrawRow } from "../kit/buttons.js";
import { disc, fill, html, icon, line, on, svg } from "./draw.js";
import * as facts from "./facts.js";
import { isCircle, nameOf } from "./map.js";

const strip = /** @type {HTMLElement} */ (facts.byId("plan"));
let told = "";

/** @param {{turns: number, spare: number}} route */
export function lengthOf({ turns, spare }) {
  const margin = spare < 0 ? `${-spare} too many` : `${spare || "none"} to spare`;
  return `${turns} turn${turns === 1 ? "" : "s"}, ${margin}`;
}

/**
 * Whose route it is, if the viewer has more than one.
 * @param {string} seat
 */
export const whose = (seat) => (facts.travel().seats.length > 1 ? `${facts.camper(seat)?.name}: ` : "");

/**
 * @param {string} seat
 * @param {string} place
 * @param {string} [className]
 */
export function goalMark(seat, place, className = "") {
  const flag = svg("path", {
    class: "flag",
    d: "M0 0V-50L30-39 0-28",
    transform: `translate(0 ${isCircle(place) ? -26 : 0})`,
  });
  return on(place, `goal ${seat} ${className}`, disc(isCircle(place) ? 28 : 15), flag);
}

/**
 * @param {string} seat
 * @param {string} [to]
 */
async function ask(seat, to) {
  const reply = await whileSending(call(to ? "PUT" : "DELETE", `plans/${seat}`, to ? { to } : undefined));
  if (reply.ok) await refresh();
  else toast(reply.message);
  return reply;
}

/**
 * Give the seat a plan, or with no place withdraw it. Resolves to whether that was done.
 * @param {string} seat
 * @param {string} [to]
 */
export async function order(seat, to) {
  return (await ask(seat, to)).ok;
}

/** The viewer's plan that matters most: that of the camper in hand, or else one that has just stopped. */
export function ownPlan() {
  const { seats, plans, halts } = facts.travel();
  const all = [...halts, ...plans].filter(({ seat }) => seats.includes(seat));
  return all.find(({ seat }) => seat === facts.traveller()) ?? halts.find(({ why }) => why) ?? all[0];
}

/**
 * @param {string} label
 * @param {() => void} press
 * @param {string} [symbol] shown in place of the label
 */
function button(label, press, symbol) {
  const made = html("button", symbol ? "button quiet" : "button", symbol ? icon(symbol) : label);
  return Object.assign(made, { onclick: press, ariaLabel: label, title: label });
}

/** @param {import("./facts.js").Underway | import("./facts.js").Halt} plan */
function describe(plan) {
  if ("turns" in plan) return `On the way to ${nameOf(plan.to)}: ${lengthOf(plan)}.`;
  if (plan.arrived) return `${plan.why} Pick any place to go on to.`;
  return plan.why ? `Stopped. ${plan.why}` : `The way to ${nameOf(plan.to)} is on hold.`;
}

function drawStrip() {
  const plan = ownPlan();
  const text = plan ? whose(plan.seat) + describe(plan) : "";
  if (text === told) return;
  told = text;
  strip.hidden = !plan;
  if (!plan) return;
  const halted = "why" in plan;
  strip.className = `${plan.seat}${halted && plan.why ? " halted" : ""}`;
  redrawRow(strip, [
    html("p", "", text),
    ...(halted && !plan.arrived ? [button("Carry on", () => carryOn(plan))] : []),
    button(halted ? "Forget the plan" : "Cancel the plan", () => order(plan.seat), "cross"),
  ]);
  if (halted && plan.why) announce(text);
}

/** @param {import("./facts.js").Halt} halt */
async function carryOn({ seat, to }) {
  const again = (await ask(seat, to)).data?.stopped_plans[seat];
  if (again) toast(`${again.why} This move is for you to make.`);
}

export function drawPlans() {
  const { plans, halts } = facts.travel();
  fill("plans", [
    plans.map(({ seat, nodes, to }) => [line(nodes, `plan ${seat}`), goalMark(seat, to)]),
    halts.filter(({ arrived }) => !arrived).map(({ seat, to }) => goalMark(seat, to, "halted")),
  ]);
  drawStrip();
}
