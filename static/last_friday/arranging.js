// The maniac's set-up chores, done by hand: hiding the Welcome tokens, and scattering corpses and Clues.

import { act, announce } from "../frame/table.js";
import { barText, showBar } from "./bar.js";
import { disc, fill, html, icon, on, use } from "./draw.js";
import { offered, tokenName } from "./facts.js";
import { nameOf } from "./map.js";

let id, detail;
let supply = []; // every token to be placed, as the names of their icons
let placed = new Map(); // dot to token
let held = null;

const scattering = () => "too_close" in detail;
const count = (list, token) => [...list].filter((each) => each === token).length;
const left = (token) => count(supply, token) - count(placed.values(), token);
const dotsWith = (token) => [...placed.keys()].filter((dot) => placed.get(dot) === token);

function freeDots() {
  if (!held) return [];
  if (!scattering()) return detail.dots.filter((dot) => !placed.has(dot));
  const crowded = new Set([...placed.keys()].flatMap((dot) => [dot, ...detail.too_close[dot]]));
  return detail[`${held}_dots`].filter((dot) => !crowded.has(dot));
}

function finish() {
  act(id, scattering() ? { corpses: dotsWith("corpse"), clues: dotsWith("clue") } : { layout: Object.fromEntries(placed) });
}

function hold(token) {
  held = token;
  arranging.draw();
  announce(barText());
}

export const arranging = {
  /** Returns whether there is a chore to do. */
  reset() {
    const { chore } = offered();
    if (!chore) return false;
    [id, detail, placed] = [chore.id, chore.detail, new Map()];
    supply = detail.faces ?? [...Array(detail.corpses).fill("corpse"), ...Array(detail.clues).fill("clue")];
    [held] = supply;
    return true;
  },

  extent: () => detail.dots ?? detail.clue_dots,
  places: () => [...freeDots(), ...placed.keys()],

  draw() {
    const shapes = () => (scattering() ? [disc(9)] : [disc(27, "aura"), disc(20)]);
    fill("route", []);
    fill("targets", [
      freeDots().map((dot) => on(dot, "target dot", ...shapes())),
      [...placed].map(([dot, token]) => on(dot, "placed", use(token, 1.15))),
    ]);
    const waiting = [...new Set(supply)].filter(left);
    const text = held
      ? ["Pick a dot for ", icon(held), html("b", "", ` ${tokenName(held)}`), ` (${supply.length - placed.size} tokens to go). Pick one again to lift it.`]
      : "All placed. Pick a token to lift it again.";
    showBar(text, [
      waiting.length > 1 && { label: "Next token", press: () => hold(waiting[(waiting.indexOf(held) + 1) % waiting.length]) },
      { label: held ? (placed.size ? "Arrange the rest" : "Arrange for me") : "Done", style: "primary", press: finish },
    ]);
  },

  hover: (place) => (place && !placed.has(place) ? [on(place, "ghost", use(held))] : []),
  point: (place) => announce(`${nameOf(place)}${placed.has(place) ? `, with ${tokenName(placed.get(place))}` : ""}`),

  pick(place) {
    const lifted = placed.get(place);
    if (lifted) placed.delete(place);
    else placed.set(place, held);
    hold(lifted ?? (left(held) ? held : supply.find(left)));
  },

  cancel() {
    this.reset();
    this.draw();
  },
};
