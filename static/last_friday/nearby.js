// What is near the active pawn, in words, for someone who cannot see the map.

import * as facts from "./facts.js";
import { apart, areaOf, at, bearing, circles, isCircle, nameOf } from "./map.js";

const NEAR = 260; // units: about two turns' walk
const BESIDE = 100;

/** The place that the turn is about, as far as this viewer knows. */
export function focalPlace() {
  return facts.activeCamper()?.place ?? facts.hisCircle() ?? facts.sightings().at(-1)?.circle;
}

export function describeNearby() {
  const here = focalPlace();
  if (!here) return "The maniac has not been seen in this chapter.";
  const { listed } = facts;
  const distance = (place) => apart(at(here), at(place));
  const way = (place) => (place === here ? "underfoot" : `${distance(place) < BESIDE ? "close by to" : "further to"} the ${bearing(here, place)}`);
  const around = (things) => things.filter(({ place }) => place && distance(place) < NEAR).sort((a, b) => distance(a.place) - distance(b.place));
  const sentence = (lead, items) => (items.length ? `${lead} ${listed.format(items)}.` : "");
  const within = (places, reach) => places.filter((place) => place !== here && distance(place) < reach);
  const who = facts.activeCamper()?.place ? `${facts.activeCamper().name} is on` : facts.hisCircle() ? "The maniac is on" : "The maniac was last seen on";
  const sighting = facts.sightings().sort((a, b) => a.round - b.round).at(-1);
  return [
    `${who} ${nameOf(here)}${isCircle(here) ? "" : `, at ${areaOf(here)}`}.`,
    sentence("Circles close by:", within(circles(), BESIDE * 1.4).map((circle) => `${circle} to the ${bearing(here, circle)}`)),
    sentence("Campers:", around(facts.campers()).filter(({ place }) => place !== here).map(({ name, place }) => `${name} ${way(place)}`)),
    sentence("Tokens:", around(facts.tokens()).map(({ shows, face, place }) => `${facts.tokenName(face ?? shows)} ${way(place)}`)),
    sentence("Lit:", within(facts.lit(), NEAR)),
    sentence("Near here he could be on", within(facts.possible(), NEAR)),
    sighting && sighting.circle !== here ? `He was last seen on ${nameOf(sighting.circle)}, to the ${bearing(here, sighting.circle)}.` : "",
  ].filter(Boolean).join(" ");
}
