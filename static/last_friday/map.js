// The map's geometry, in the board's own units. A place is a node's id: "84" is a circle and "d12" a dot.

import { campMap, isOpen } from "./facts.js";

const source = campMap();
const areas = new Map(Object.entries(source.areas));
const landmarks = new Map(Object.entries(source.landmarks));
const places = new Map(source.places.map(([id, x, y, area]) => [id, { x, y, area }]));
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

const links = new Map([...places.keys()].map((id) => [id, []]));
for (const trail of source.trails) {
  trail.slice(1).forEach((id, index) => {
    links.get(id).push(trail[index]);
    links.get(trail[index]).push(id);
  });
}

export const WIDTH = source.width;
export const HEIGHT = source.height;
export const CIRCLE_RADIUS = 23;

export const at = (place) => places.get(place);
export const isCircle = (place) => /^\d+$/.test(place);
export const isDot = (place) => place.startsWith("d");
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
export const angle = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
export const bearing = (from, to) => COMPASS[(Math.round(angle(at(from), at(to)) / (Math.PI / 4)) + 8) % 8];
export const towards = (point, direction, length) => ({
  x: point.x + Math.cos(direction) * length,
  y: point.y + Math.sin(direction) * length,
});

/** A cabin's floor is on no outdoor trail, and is under the roof until the cabin opens. */
const inSight = (place) => links.get(place).length > 0 || (isCircle(place) && isOpen(at(place).area));
export const circles = () => [...places.keys()].filter((id) => isCircle(id) && inSight(id)).sort((a, b) => a - b);
export const stops = () => [...places.keys()].filter((id) => (isCircle(id) || isDot(id)) && inSight(id));

/** Which of `candidates` is nearest to a point, if any is within `reach`. */
export function nearest(point, candidates, reach = Infinity) {
  let best;
  for (const place of candidates) {
    const distance = apart(point, at(place));
    if (distance <= reach) [best, reach] = [place, distance];
  }
  return best;
}

export const areaOf = (place) => areas.get(at(place).area);

export function nameOf(place) {
  if (isCircle(place)) return `${place} (${areaOf(place)})`;
  if (!isDot(place)) return "the gate";
  const circle = nearest(at(place), circles());
  return landmarks.get(place) ?? `the dot ${bearing(circle, place)} of ${circle}`;
}

/** Each place that the trails reach from `start`, nearest first, with the one before it. */
function spread(start) {
  const before = new Map([[start, null]]);
  for (const place of before.keys()) {
    for (const next of links.get(place)) if (!before.has(next)) before.set(next, place);
  }
  return before;
}

/** A line along the trails, for a sketch. It is straight where no trail leads. */
export function trailBetween(from, to) {
  const before = spread(to);
  if (!before.has(from)) return [from, to];
  const nodes = [from];
  while (nodes.at(-1) !== to) nodes.push(before.get(nodes.at(-1)));
  return nodes;
}

const crowds = new Map();

/** The direction in which a marker of `radius`, standing `length` from a place, covers the least. */
export function openSide(place, length, radius, others = []) {
  const here = at(place);
  if (!crowds.has(place)) {
    const near = [...places].filter(([id, point]) => id !== place && apart(here, point) < 130);
    crowds.set(place, near.map(([id, point]) => (isCircle(id) ? { point, weight: 8, size: CIRCLE_RADIUS } : { point, weight: 1, size: 14 })));
  }
  const cost = (direction) => {
    const spot = towards(here, direction, length);
    const overlap = (point, size) => Math.max(0, radius + size - apart(spot, point)) ** 2;
    const outside = Math.min(spot.x, spot.y, WIDTH - spot.x, HEIGHT - spot.y) < radius;
    let total = (outside ? 1e5 : 0) + Math.sin(direction) * 10; // upwards, other things being equal
    for (const { point, weight, size } of crowds.get(place)) total += weight * overlap(point, size);
    for (const point of others) total += 3 * overlap(point, 26);
    return total;
  };
  const directions = Array.from({ length: 24 }, (_, index) => (index * Math.PI) / 12);
  return directions.map((direction) => [cost(direction), direction]).reduce((a, b) => (b[0] < a[0] ? b : a))[1];
}
