// What the server says of the game at this moment. app/presenters/last_friday builds it, and describes each field.

import { readData } from "../kit/data.js";
import { pickedOf } from "./picked.js";

/**
 * @typedef {{chapter: number, asking: string | null, seats: string[], predestined: string | null, places: (string | null)[]}} Turn
 * @typedef {{colour: string, card: string | null, name: string}} Camper
 * @typedef {{boat: string | null, shown: Record<string, string>, faces: Record<string, string>}} Tokens
 * @typedef {{lit: number[], seen: [circle: number, round: number, vague: boolean][]}} Sightings
 * @typedef {{position: number | null, legs: [chapter: number, round: number, nodes: string[]][]}} Trail
 * @typedef {{due?: {circle: number, round: number}, reach?: number[], nodes?: string[], shown?: number[], victims?: string[]}} Draft
 * @typedef {{kind: string, choices: Choice[], seat?: string, deadly?: boolean, pencilled?: boolean, ends?: boolean}} Group
 * @typedef {{groups: Group[], decisions?: Record<string, string>, chore?: {id: string, detail: object}}} Offered
 * @typedef {{seat: string, to: string, turns: number, spare: number, nodes: string[]}} Underway
 * @typedef {{seat: string, to: string, why: string, arrived: boolean}} Halt
 * @typedef {{seats: string[], mayPlan: boolean, indoors: string[], plans: Underway[], halts: Halt[]}} Travel
 */

/**
 * @typedef {object} Choice
 * @property {string} id
 * @property {string[]} nodes
 * @property {string} [token]
 * @property {string} [spends]
 * @property {boolean} [risky]
 * @property {boolean} [exposed]
 * @property {boolean} [buries]
 * @property {boolean} [lake]
 * @property {string[]} [pauses]
 * @property {string} [way]
 * @property {boolean} [lit]
 * @property {string[]} [victims]
 * @property {string[]} [circles]
 */

/**
 * @typedef {object} CampMap
 * @property {number} width
 * @property {number} height
 * @property {[id: string, x: number, y: number, area: string][]} places
 * @property {string[][]} trails
 * @property {Record<string, string>} areas
 * @property {Record<string, string>} landmarks
 */

/**
 * What each `#lf-NAME` carries.
 * @typedef {object} Data
 * @property {string[]} cabins
 * @property {Camper[]} cast
 * @property {Draft} draft
 * @property {Record<string, {name: string, text: string}>} legends
 * @property {CampMap} map
 * @property {Offered} offers
 * @property {number[]} possible
 * @property {Sightings} sightings
 * @property {Tokens} tokens
 * @property {Trail} trail
 * @property {Travel} travel
 * @property {Turn} turn
 */

/** @type {<Name extends keyof Data>(name: Name) => Data[Name]} */
const data = (name) => readData(`lf-${name}`);

/** @param {string} name */
export const byId = (name) => document.getElementById(`lf-${name}`);

export const campMap = () => data("map");
export const turn = () => data("turn");

/** In turn order. `place` is a dot, a spot in the queue at the gate, or null for the dead. */
export function campers() {
  const { places } = turn();
  return data("cast").map((each, index) => ({ ...each, place: places[index] }));
}

/** @param {string | undefined} colour */
export const camper = (colour) => campers().find((each) => each.colour === colour);

export const travel = () => data("travel");

/** The viewer's seats that may act. */
export const movers = () => Object.keys(offered().decisions ?? {});

/** The viewer's seat whose offers are on show, if any may act. */
export const mover = () => pickedOf(movers());

/** The viewer's seat whose route a tap asks for. */
export const traveller = () => pickedOf(travel().seats);

/** The camper who is being asked something alone, or the one that the viewer is moving, if any. */
export function activeCamper() {
  const { seats, asking } = turn();
  return asking === "cards" ? undefined : camper(seats.length === 1 ? seats[0] : mover());
}

/** `shows` names the icon that lies uppermost, and `face` what is known to be under it, unless secrets are covered. */
export function tokens() {
  const { shown, faces } = data("tokens");
  const covered = document.body.matches(".screen-tv:not(.uncovered)");
  return Object.entries(shown).map(([place, shows]) => ({ place, shows, face: covered ? undefined : faces[place] }));
}

export const boat = () => data("tokens").boat;
export const possible = () => data("possible").map(String);
export const lit = () => data("sightings").lit.map(String);

/** @param {string} cabin */
export const isOpen = (cabin) => data("cabins").includes(cabin);

export function sightings() {
  return data("sightings").seen.map(([circle, round, vague]) => ({ circle: String(circle), round, vague }));
}

export const legs = () => data("trail").legs.map(([chapter, round, nodes]) => ({ chapter, round, nodes }));

export const reach = () => (data("draft").reach ?? []).map(String);

export function draft() {
  const { nodes = [], shown = [], victims = [], due } = data("draft");
  return { nodes, shown: shown.map(String), victims, due: due && { ...due, circle: String(due.circle) } };
}

/** His true circle, for a viewer who may know it. A draft counts. */
export function hisCircle() {
  const last = legs().findLast((leg) => leg.chapter === turn().chapter);
  return draft().nodes.at(-1) ?? data("trail").position?.toString() ?? last?.nodes.at(-1);
}

/** One and the same object until something else is offered. */
export const offered = () => data("offers");

/** The actions that have a place on the map or belong to a token, each with what its group says. */
export function offers() {
  const groups = offered().groups.filter(({ seat }) => !seat || seat === mover());
  return groups.flatMap(({ choices, ...shared }) =>
    choices.map((choice) => ({ ...shared, ...choice, place: choice.nodes.at(-1) })),
  );
}

/** @param {string} token */
export const legend = (token) => /** @type {HTMLTemplateElement} */ (byId(`legend-${token}`)).content.cloneNode(true);

/** @param {string} token */
export const tokenName = (token) => data("legends")[token].name;

/** @param {string} token */
export const tokenText = (token) => data("legends")[token].text;

// By hand, since the first use of Intl holds up a slow phone for a tenth of a second.
/** @type {{format: (items: unknown[]) => string}} */
export const listed = {
  format: (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("")),
};
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
