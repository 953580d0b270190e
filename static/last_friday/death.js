// How a death happened, on the map: the circles that the event names, and the last move if this viewer knows it.

import { ring } from "./draw.js";
import { arrow } from "./event-pictures.js";
import { legs } from "./facts.js";

/** @type {Map<string | undefined, string[]>} */
const walks = new Map();

/** @param {import("./event-pictures.js").Data} move */
export function noteWay({ colour, origin, nodes = [] }) {
  walks.set(colour, [origin ?? [], nodes].flat());
}

/**
 * @param {import("./event-pictures.js").Data} kill
 * @returns {import("./event-pictures.js").Picture}
 */
export function pictureOfDeath({ colour = "", dot = "", cause, circles = [] }) {
  const places = circles.map(String);
  const hisLeg = legs().at(-1)?.nodes ?? [];
  /** @type {Record<string, string[] | undefined>} */
  const ways = { walk: walks.get(colour), push: [places[0], dot, places[1]], maniac: hisLeg };
  const way = ways[cause ?? ""] ?? [];
  const known = way.includes(dot) ? arrow(way, cause === "walk" ? colour : "maniac") : [];
  return { shapes: [...known, ...places.map((place) => ring(place, "doomed", 6))], places };
}
