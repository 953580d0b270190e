// What an event looks like on the map after the fact: arrows for moves, rings for the places that it names.

import { line, ring, svg } from "./draw.js";
import { angle, at, CIRCLE_RADIUS, isCircle, towards, trailBetween } from "./map.js";

/**
 * @typedef {{colour?: string, origin?: string, nodes?: string[], circles?: number[], circle?: number, dot?: string, cause?: string}} Data
 * @typedef {{kind: string, data: Data}} Told
 * @typedef {{shapes: Element[], places: string[]}} Picture
 */

/**
 * @param {string[]} nodes
 * @param {string} paint A colour's class.
 */
export function arrow(nodes, paint) {
  if (nodes.length < 2) return [];
  const [before, end] = nodes.slice(-2);
  const heading = angle(at(before), at(end));
  const { x, y } = towards(at(end), heading, isCircle(end) ? -CIRCLE_RADIUS : -6);
  const head = svg("path", {
    class: "tip",
    d: "M4 0-26-16-26 16Z",
    transform: `translate(${x} ${y}) rotate(${(heading * 180) / Math.PI})`,
  });
  return [svg("g", { class: `lf-way ${paint}`, "data-place": end }, line(nodes, ""), head)];
}

/**
 * @param {Told} event
 * @returns {Picture}
 */
export function pictureOf({ kind, data }) {
  const circles = [data.circle ?? [], data.circles ?? []].flat().map(String).filter(at);
  if (kind === "move") {
    const nodes = [data.origin ?? [], data.nodes ?? []].flat().filter(at);
    return { shapes: arrow(nodes, data.colour ?? ""), places: nodes };
  }
  if (kind === "route") {
    const nodes = [
      circles[0],
      ...circles.slice(1).flatMap((circle, index) => trailBetween(circles[index], circle).slice(1)),
    ];
    return { shapes: arrow(nodes, "maniac"), places: circles };
  }
  const places = [...circles, data.dot ?? []].flat().filter(at);
  const grim = kind === "sighting" || kind === "kill";
  return { shapes: places.map((place) => ring(place, grim ? "passed danger" : "passed", 6)), places };
}
