// The pawns, and all that is known or suspected of the maniac's path.

import { beside, disc, fill, line, number, on, pin, ring, svg, use } from "./draw.js";
import * as facts from "./facts.js";
import { at, isCircle } from "./map.js";

const { byId } = facts;
const walked = new Map(); // colour to the nodes of its latest move
let chapterShown = "all"; // of the trail, once the game is over
let crowded = [];

/** Where the tokens and the pawns' heads are, so that other markers can keep clear of them. */
export const takenSpots = () => [...crowded];

export function noteWalk({ colour, origin, nodes }) {
  walked.set(colour, [origin, ...nodes].filter(Boolean));
}

export function showTrailOf(chapter) {
  chapterShown = chapter;
  drawPieces();
}

function slide(pawn, from, to, route) {
  const nodes = route?.at(-1) === to ? [from, ...route.filter((node) => node !== from)] : [from, to];
  const keyframes = nodes.map((node) => ({ transform: `translate(${at(node).x}px, ${at(node).y}px)` }));
  pawn.animate(keyframes, { duration: Math.min(800, 250 + nodes.length * 70), easing: "ease-in-out" });
}

function drawCampers(taken) {
  const { predestined } = facts.turn();
  const active = facts.activeCamper()?.colour;
  const covered = new Set(facts.tokens().map((token) => token.place));
  for (const { colour, place } of facts.campers()) {
    const before = byId(`pawn-${colour}`);
    if (!place) {
      before?.remove();
      continue;
    }
    const halo = colour === active ? [disc(34, "halo")] : [];
    const head = [...halo, svg("use", { href: `#c-${colour}`, transform: "scale(1.25)" })];
    const queueing = place.startsWith("q");
    const shapes = queueing
      ? [svg("g", { transform: "scale(.75)" }, ...head)]
      : [...pin(place, head, taken), disc(covered.has(place) ? 20 : 10, covered.has(place) ? "rim" : "foot")];
    const pawn = on(place, `pawn ${colour}${colour === predestined ? " predestined" : ""}`, ...shapes);
    pawn.id = `lf-pawn-${colour}`;
    if (before?.isEqualNode(pawn)) continue;
    const sliding = before?.getAnimations()[0];
    if (before) before.replaceWith(pawn);
    else byId("pawns").append(pawn);
    if (sliding && before.dataset.place === place) sliding.effect.target = pawn;
    else if (before && before.dataset.place !== place && !facts.stillness.matches) {
      slide(pawn, before.dataset.place, place, walked.get(colour));
    }
  }
}

const tag = (text) => [svg("rect", { x: -15, y: -12, width: 30, height: 24, rx: 8 }), svg("text", { y: 6.5 }, text)];

function sightingShapes(taken) {
  const all = facts.sightings();
  const last = all.at(-1);
  const older = new Set(all.map((sighting) => sighting.circle));
  if (!last) return [];
  const round = svg("g", { class: "tag", transform: "translate(17 19)" }, ...tag(last.vague ? `${last.round}?` : last.round));
  return [
    [...older].map((circle) => ring(circle, "sighted")),
    last.circle !== facts.hisCircle() && on(last.circle, "pawn seen", ...pin(last.circle, [use("maniac", 1.35), round], taken)),
  ];
}

function trailShapes(taken) {
  const over = !facts.turn().asking;
  const legs = facts.legs().filter((leg) => !over || chapterShown === "all" || leg.chapter === Number(chapterShown));
  const latest = legs.at(-1)?.chapter;
  const stops = new Map(legs.filter((leg) => leg.chapter === latest).map((leg) => [leg.nodes.at(-1), leg.round]));
  if (!over || latest === facts.turn().chapter) stops.delete(facts.hisCircle());
  return [
    legs.map((leg) => line(leg.nodes, leg.chapter === latest ? "trail" : "trail earlier")),
    [...new Set(legs.flatMap((leg) => leg.nodes.filter(isCircle)))].map((circle) => ring(circle, "trodden", -3)),
    [...stops].map(([circle, round]) => beside(circle, "tag round", 13, tag(round), taken)),
  ];
}

function markSheet() {
  const tracks = [...document.querySelectorAll("#lf-sheet .track")];
  const wanted = tracks.find((track) => track.dataset.chapter === chapterShown) ?? tracks.at(-1);
  for (const track of tracks) track.hidden = track !== wanted;
  for (const button of document.querySelectorAll("[data-trail]")) {
    button.setAttribute("aria-pressed", button.dataset.trail === chapterShown);
  }
}

let glowing;

function drawGlow() {
  const [lit, possible] = [facts.lit(), facts.possible()];
  if (glowing === `${lit}/${possible}`) return;
  glowing = `${lit}/${possible}`;
  fill("glow", [
    lit.map((circle) => on(circle, "lit", disc(46, "aura"), disc(21), number(circle))),
    possible.map((circle) => on(circle, "possible", disc(44, "aura"), disc(21), number(circle))),
  ]);
}

export function drawPieces() {
  const taken = facts.tokens().map((token) => at(token.place));
  const [circle, draft] = [facts.hisCircle(), facts.draft()];
  drawGlow();
  byId("glow").classList.toggle("faint", Boolean(circle));
  drawCampers(taken);
  fill("pins", [
    circle && on(circle, "pawn true", disc(25, "rim"), ...pin(circle, [disc(27), svg("use", { href: "#mask", transform: "scale(1.45)" })], taken)),
    sightingShapes(taken),
    draft.victims.map((colour) => ring(facts.camper(colour).place, "doomed", 8)),
    [...new Set([draft.due?.circle, ...draft.shown])]
      .filter(Boolean)
      .map((shown) => [ring(shown, "due", 5), beside(shown, "eye", 19, use("eye"), taken)]),
  ]);
  crowded = [...taken];
  fill("traces", [facts.reach().map((circle) => ring(circle, "reach", 2)), trailShapes(taken), line(draft.nodes, "draft")]);
  markSheet();
}
