// Makers of the shapes that lie over the scenery.

import { byId } from "./facts.js";
import { CIRCLE_RADIUS, angle, at, isCircle, openSide, towards } from "./map.js";

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const xy = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Make `shapes` a layer's whole content. A layer that would look the same is left alone, and so not repainted. */
export function fill(layer, shapes) {
  const [old, fresh] = [byId(layer).children, shapes.flat(Infinity).filter(Boolean)];
  const same = old.length === fresh.length && fresh.every((shape, index) => shape.isEqualNode(old[index]));
  if (!same) byId(layer).replaceChildren(...fresh);
}

export const use = (icon, scale = 1) => svg("use", { href: `#i-${icon}`, transform: `scale(${scale})` });
export const icon = (name) => svg("svg", { class: "lf-icon", viewBox: "-21 -21 42 42", "aria-hidden": true }, use(name));
export const disc = (r, className = "") => svg("circle", { r, class: className });
export const number = (circle) => svg("text", { class: "number", y: 8.5, "font-size": circle.length > 2 ? 21 : 24 }, circle);

export const on = (place, className, ...children) =>
  svg("g", { class: className, "data-place": place, transform: `translate(${xy(at(place))})` }, ...children);

/** A ring that fits a circle or a dot. */
export const ring = (place, className, wider = 0) => on(place, className, disc((isCircle(place) ? 27 : 14) + wider));

/** A small thing beside a place, on its emptiest side. `taken` collects where such things have been put. */
export function beside(place, className, radius, child, taken = []) {
  const length = (isCircle(place) ? CIRCLE_RADIUS : 10) + radius - 2;
  const spot = towards(at(place), openSide(place, length, radius, taken), length);
  taken.push(spot);
  return svg("g", { class: className, "data-place": place, transform: `translate(${xy(spot)})` }, ...[child].flat());
}

/** A line through places that stops short of each circle, to leave its number clear. */
export function line(nodes, className) {
  const edge = (place, other) => towards(at(place), angle(at(place), at(other)), isCircle(place) ? CIRCLE_RADIUS + 2 : 0);
  if (nodes.length < 2) return null;
  const d = nodes.slice(1).map((to, index) => {
    const from = nodes[index];
    return `${index && !isCircle(from) ? "" : `M${xy(edge(from, to))}`}L${xy(edge(to, from))}`;
  });
  return svg("g", { class: `line ${className}` }, svg("path", { d: d.join("") }), svg("path", { d: d.join("") }));
}

/** The head of a pawn, leaning away from its place so that it hides no number and no token. */
export function pin(place, head, taken) {
  const foot = isCircle(place) ? CIRCLE_RADIUS : 0;
  const length = foot ? 56 : 45;
  const direction = openSide(place, length, 26, taken);
  const origin = { x: 0, y: 0 };
  const centre = towards(origin, direction, length);
  const shoulders = [1, -1].map((side) => xy(towards(centre, direction + (side * Math.PI) / 2, 17)));
  taken.push(towards(at(place), direction, length));
  return [
    svg("path", { class: "stem", d: `M${xy(towards(origin, direction, foot))}L${shoulders.join("L")}Z` }),
    svg("g", { class: "head", transform: `translate(${xy(centre)})` }, ...head),
  ];
}

/** Show shapes for a few seconds. */
export function flash(shapes, seconds) {
  const group = svg("g", {}, ...shapes.flat().filter(Boolean));
  byId("flashes").append(group);
  setTimeout(() => group.remove(), seconds * 1000);
}
