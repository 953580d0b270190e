// Marks that are no part of the game: the campers' pings and sketches, numbers from the chat, and private pencil marks.

import { recall, remember } from "../frame/storage.js";
import { announce, say } from "../frame/table.js";
import { barText, showBar } from "./bar.js";
import { reveal } from "./camera.js";
import { beside, disc, fill, flash, line, on, ring, svg } from "./draw.js";
import { turn } from "./facts.js";
import { at, circles, isCircle, nameOf, stops, trailBetween } from "./map.js";

const LONGEST_SKETCH = 12;
const PENCIL_MARKS = { maybe: "he could be here", not: "he is not here" };

const ripple = (place, className) => on(place, `ripple ${className}`, disc(isCircle(place) ? 30 : 20), disc(isCircle(place) ? 30 : 20));

function sketch(places) {
  const nodes = places.slice(1).flatMap((place, index) => trailBetween(places[index], place).slice(1));
  return [line([places[0], ...nodes], "sketch"), ...places.slice(0, -1).map((place) => ring(place, "waypoint")), ripple(places.at(-1), "ping")];
}

export function showMarks({ marks, name }) {
  const places = marks.map(String).filter(at);
  if (!places.length) return;
  const sender = beside(places.at(-1), "sender", 34, svg("text", { y: 8 }, name ?? ""));
  flash([sketch(places), sender], 9);
  reveal(places);
}

export function lightCircle(number) {
  const circle = String(Number(number));
  if (!at(circle)) return;
  flash([ripple(circle, "spoken")], 6);
  reveal([circle]);
}

/** The mode in which a camper picks places to whisper. It calls `leave` when it is done. */
export function pinging(leave) {
  const places = [];
  async function send() {
    const text = places.length > 1 ? `This way, to ${nameOf(places.at(-1))}` : `Look at ${nameOf(places[0])}`;
    leave();
    await say("campers", text, places);
  }
  return {
    places: stops,
    draw() {
      fill("targets", []);
      fill("route", places.length ? sketch(places) : []);
      showBar(places.length ? "Send it, or pick more places to sketch a route." : "Pick a place to show the other campers. He will not see it.", [
        { label: "Cancel", press: leave },
        { label: places.length > 1 ? "Send route" : "Send ping", style: "primary", disabled: !places.length, press: send },
      ]);
    },
    hover: (place) => (place ? [ring(place, "waypoint")] : []),
    point: (place) => announce(nameOf(place)),
    pick(place) {
      if (place === places.at(-1)) places.pop();
      else if (places.length < LONGEST_SKETCH) places.push(place);
      this.draw();
      announce(barText());
    },
    cancel: leave,
  };
}

// The marks of one chapter at this table. A browser that keeps no storage keeps them until the page is left.
const pencilKey = `last-friday pencil ${location.pathname}`;
let pencilled = { chapter: 0, marks: {} };
try {
  pencilled = JSON.parse(recall(pencilKey)) ?? pencilled;
} catch {}

function pencil(marks) {
  pencilled = { chapter: turn().chapter, marks };
  remember(pencilKey, JSON.stringify(pencilled));
  drawPencil();
}

const pencilMarks = () => (pencilled.chapter === turn().chapter ? pencilled.marks : {});
export const rubOut = () => Object.keys(pencilled.marks).length && pencil({});

export function drawPencil() {
  const shape = (mark) => (mark === "maybe" ? disc(28) : svg("path", { d: "M-24-24-14-14M24-24 14-14M-24 24-14 14M24 24 14 14" }));
  fill("pencil", Object.entries(pencilMarks()).map(([circle, mark]) => on(circle, mark, disc(22, "wash"), shape(mark))));
}

/** The mode in which each press on a circle turns its mark from "maybe" to "not" to none. */
export function pencilling(leave) {
  const tell = (circle) => announce(`${nameOf(circle)}: ${PENCIL_MARKS[pencilMarks()[circle]] ?? "no mark"}`);
  return {
    places: circles,
    draw() {
      fill("targets", []);
      fill("route", []);
      showBar("Pick a circle once for “maybe”, and twice for “not here”. Only you see the marks.", [
        { label: "Rub all out", press: rubOut },
        { label: "Done", style: "primary", press: leave },
      ]);
    },
    hover: (place) => (place ? [ring(place, "waypoint")] : []),
    point: tell,
    pick(circle) {
      const { [circle]: old, ...others } = pencilMarks();
      pencil(old === "not" ? others : { ...others, [circle]: old ? "not" : "maybe" });
      tell(circle);
    },
    cancel: leave,
  };
}
