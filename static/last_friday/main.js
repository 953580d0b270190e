// Joins the page's partials, the pointer and the keyboard to the map. No rule is decided here: it shows what is offered.

import { announce } from "../frame/table.js";
import { arranging } from "./arranging.js";
import { drawArrows } from "./arrows.js";
import { controls, keepFocus } from "./bar.js";
import * as camera from "./camera.js";
import { chooseAny, choosing } from "./choosing.js";
import { fill, ring } from "./draw.js";
import * as facts from "./facts.js";
import { guess, mayGuess } from "./guessing.js";
import { angle, apart, at, circles, nameOf, nearest } from "./map.js";
import { drawPencil, lightCircle, pencilling, pinging, rubOut, showMarks } from "./marking.js";
import { dismissMomentAt, dismissScene, forgetNews, recentNews, showEvent } from "./moments.js";
import { describeNearby, focalPlace } from "./nearby.js";
import { notedPlaces } from "./notes.js";
import { pawnAt, pickSeat } from "./picked.js";
import { drawPieces, showTrailOf } from "./pieces.js";
import { drawPlans } from "./plans.js";
import { askRoute, closeRoute, renewRoute, routeGoal } from "./routing.js";
import { explainAt, hideTip } from "./tips.js";

const { byId } = facts;
const REACH = { mouse: 20, touch: 44, pen: 30 }; // pixels from a target within which a press counts
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const LINGER = 550; // milliseconds
const board = byId("board");

let deciding = choosing; // the mode for what the game asks
let tool = null; // a marking mode, which comes first while it is in use
let cursor = null; // the keyboard's place
let offered = null; // the offers that are drawn
let decision = ""; // the one that they belong to, which outlasts a team-mate's move
let fresh = false; // the camera has yet to show that decision
let chapterShown;
let framed = null; // the places that the camera was last sent to
let widened = []; // the places in the news that it took in too
let lingering;
let usingKeys = false;
let typed = { digits: "", time: 0 };

const mode = () => tool?.mode ?? deciding;

function drawCursor(hovered) {
  const place = hovered ?? cursor;
  const open = mode().places().includes(place);
  fill("cursor", [mode().hover(open ? place : undefined), cursor ? ring(cursor, "cursor", 9) : null]);
  board.classList.toggle("pointing", Boolean(hovered));
}

/** The places that the turn is about: the targets and the pawn that moves, or at the end his trail. */
function subject() {
  if (notedPlaces().length) return notedPlaces();
  const { asking, seats } = facts.turn();
  if (!asking) return facts.legs().flatMap((leg) => leg.nodes);
  // A jump in a replay is to a kill or a near miss, and those are where he is.
  if (document.body.hasAttribute("data-jumping") && facts.hisCircle()) return [facts.hisCircle()];
  if (deciding === arranging) return arranging.extent();
  const places = deciding.places();
  const aboutPawn = ["walk", "prowl", "dash", "spare"].includes(asking) || !places.length;
  const pawn = facts.activeCamper()?.place ?? facts.hisCircle();
  // While the others move in any order, a camper watches their own pawn, and a spectator or a big screen everybody's.
  const watched = facts.traveller() && facts.travel().mayPlan ? [facts.traveller()] : seats;
  if (asking === "walk" && !pawn) return watched.map((seat) => facts.camper(seat)?.place).filter(Boolean);
  return aboutPawn && pawn ? [...places, pawn] : places;
}

/** News widens the view until the next choice, so that a sighting is seen without taking the targets away. */
function follow() {
  const started = framed !== null;
  const news = facts.hisCircle() ? [] : recentNews();
  const places = [...subject(), ...news];
  if (!started && !places.length) places.push(...facts.campers().map((camper) => camper.place).filter(Boolean));
  if (tool || routeGoal() || (!fresh && String(subject()) === framed && news.every((place) => widened.includes(place)))) return;
  [framed, widened] = [String(subject()), news];
  // Somebody who is only watching sees the last pawn arrive before the camera leaves it.
  clearTimeout(lingering);
  const sought = notedPlaces().length > 0 || document.body.hasAttribute("data-jumping"); // in a replay
  if (sought || deciding.places().length || facts.stillness.matches || !started) camera.frame(places, true, fresh || sought);
  else lingering = setTimeout(camera.frame, LINGER, places);
  fresh = false;
}

function refresh() {
  const { chapter, asking, seats } = facts.turn();
  byId("world").dataset.chapter = chapter;
  if (chapter !== chapterShown) camera.release();
  chapterShown = chapter;
  const mover = facts.mover();
  const now = mover ? `${asking} ${facts.offered().decisions[mover]}` : "";
  if (now !== decision && mover && !routeGoal()) pickSeat(mover);
  for (const turn of document.querySelectorAll("[data-turn-of]")) turn.hidden = turn.dataset.turnOf !== mover;
  document.getElementById("hint")?.setAttribute("data-seat", facts.movers().length > 1 ? mover : "");
  document.querySelector(".lf-panel").dataset.active = seats.length === 1 ? seats[0] : (facts.activeCamper()?.colour ?? "");
  drawPieces();
  if (asking === "cards") rubOut();
  drawPencil();
  if (offered !== facts.offered() && mover && now === decision && asking === "walk") {
    offered = facts.offered();
    choosing.renew();
  } else if (offered !== facts.offered() || now !== decision) {
    [offered, decision] = [facts.offered(), now];
    choosing.reset();
    deciding = arranging.reset() ? arranging : choosing;
    fresh = deciding.places().length > 0;
    cursor = null;
    hideTip();
    if (mover && !["walk", "prowl"].includes(asking)) closeRoute();
  }
  keepFocus(() => {
    mode().draw();
    renewRoute();
  });
  drawPlans();
  drawCursor();
  follow();
  drawArrows();
  byId("near").textContent = describeNearby();
  // A morph can remove the button that was pressed, or turn it into another.
  const adrift = document.activeElement === document.body || byId("prompt").contains(document.activeElement);
  if (usingKeys && adrift && byId("prompt").querySelector(".yours")) (byId("deal").querySelector("button") ?? board).focus({ preventScroll: true });
}

function switchTo(seat) {
  pickSeat(seat);
  refresh();
}

/** A tap that is no part of a choice asks for the way there. */
function askTheWay(point, reach) {
  if (tool || deciding !== choosing || choosing.holdsToken() || !facts.traveller()) return;
  if (facts.mover() && !["walk", "prowl"].includes(facts.turn().asking)) return;
  choosing.cancel();
  askRoute(point, reach, () => {
    mode().draw();
    follow();
    drawArrows();
  });
}

function useTool(button, make) {
  closeRoute();
  const again = tool?.button === button;
  tool?.button.setAttribute("aria-pressed", false);
  tool = button && !again ? { button, mode: make(() => useTool(null)) } : null;
  tool?.button.setAttribute("aria-pressed", true);
  cursor = null;
  mode().draw();
  drawCursor();
  if (tool && usingKeys) board.focus({ preventScroll: true });
}

function inspect(circle) {
  announce(`Circle ${nameOf(circle)}`);
}

const reachOf = (event) => Math.max(26, (REACH[event.pointerType] ?? REACH.mouse) / camera.pixelsPerUnit());

camera.onTap((event) => {
  const point = camera.toMap(event);
  const place = nearest(point, mode().places(), reachOf(event));
  // A tap on a banner goes through to a target, but asks for no route and makes no guess.
  if (dismissMomentAt(event) && !place) return;
  const sighted = facts.sightings().slice(-1).map((sighting) => sighting.circle);
  const circle = nearest(point, circles(), 26) ?? nearest(point, sighted, 85); // its mask stands beside it
  cursor = null;
  hideTip();
  if (circle && circle !== place) inspect(circle);
  // Near a target, another of one's own pawns counts only if it could move instead and was hit squarely.
  const others = (place ? facts.movers() : facts.travel().seats).filter((seat) => seat !== (place ? facts.mover() : facts.traveller()));
  const pawn = !tool && !nearest(point, mode().places(), 22) && pawnAt(event, others);
  const tapped = nearest(point, [...circles(), ...facts.tokens().map((token) => token.place)], reachOf(event));
  if (pawn) switchTo(pawn);
  else if (place) {
    closeRoute();
    mode().pick(place);
  } else if (mayGuess() && !tool && circles().includes(tapped)) guess(tapped);
  else {
    askTheWay(point, reachOf(event) + 30);
    explainAt(point, routeGoal() ? 40 : reachOf(event) + 30);
  }
  if (place && widened.length) {
    framed = "";
    forgetNews();
    follow();
  }
  drawCursor();
});

let hovered;
board.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons) return;
  const point = camera.toMap(event);
  const place = nearest(point, mode().places(), reachOf(event));
  if (place !== hovered) drawCursor((hovered = place));
  if (place) hideTip();
  else explainAt(point, 30);
});

function moveCursor(place) {
  closeRoute();
  cursor = place;
  if (mode().places().includes(place)) mode().point(place);
  else inspect(place);
  drawCursor();
  camera.reveal([place]);
}

/** A few targets go round like a clock. Among many, an arrow goes to the nearest that lies its way. */
function nextTarget(key) {
  const places = mode().places();
  const centre = at(cursor ?? focalPlace() ?? places[0]);
  if (mode() !== choosing && places.length > 12) {
    const heading = { ArrowRight: 0, ArrowDown: 0.5, ArrowLeft: 1, ArrowUp: -0.5 }[key] * Math.PI;
    const ahead = places.filter((place) => apart(centre, at(place)) && Math.cos(angle(centre, at(place)) - heading) > 0.7);
    return nearest(centre, cursor ? ahead : places);
  }
  const hub = at(focalPlace() ?? places[0]);
  places.sort((one, other) => angle(hub, at(one)) - angle(hub, at(other)));
  const index = places.indexOf(cursor);
  return places.at(index < 0 ? Math.min(0, ARROWS[key]) : (index + ARROWS[key]) % places.length);
}

function confirm(withoutEnding) {
  if (cursor && mode().places().includes(cursor) && !mode().awaitsConfirmation?.()) {
    mode().pick(cursor);
    return drawCursor();
  }
  if (mayGuess() && !tool && circles().includes(cursor)) return guess(cursor);
  (controls().querySelector(withoutEnding ? ".second" : ".primary") ?? controls().querySelector(".primary"))?.click();
}

board.addEventListener("keydown", (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["Enter", " ", "Escape"].includes(key) && dismissScene()) {
    // The card that covered the map has gone, and that is all.
  } else if (key in ARROWS) {
    while (dismissScene());
    const place = mode().places().length && nextTarget(key);
    if (place) moveCursor(place);
  } else if (key === "Enter" || key === " ") confirm(event.shiftKey);
  else if (/^\d$/.test(key)) {
    typed = { digits: (event.timeStamp - typed.time < 1200 ? typed.digits : "") + key, time: event.timeStamp };
    if (circles().includes(typed.digits)) moveCursor(typed.digits);
  } else if (key.toLowerCase() === "n") announce(describeNearby());
  else if (key.toLowerCase() === "r" && cursor) {
    const point = at(cursor);
    cursor = null;
    askTheWay(point, Infinity);
  } else if (key === "+" || key === "=" || key === "-") camera.zoom(key === "-" ? "out" : "in");
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  usingKeys = true;
  if (event.key !== "Escape" || event.defaultPrevented || !event.target.closest("#lf-board, .lf-prompt")) return;
  cursor = null;
  closeRoute();
  mode().cancel();
  drawCursor();
  follow();
});
document.addEventListener("pointerdown", () => (usingKeys = false), { capture: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { zoom, token, trail, circle, any, mover } = button.dataset;
  if (zoom) camera.zoom(zoom);
  else if (token) choosing.holdToken(token);
  else if (mover) switchTo(mover);
  else if (button.id === "lf-follow") camera.release();
  else if (trail) showTrailOf(trail);
  else if (circle) lightCircle(circle);
  else if (any !== undefined) chooseAny();
  else if (button.id === "lf-ping") useTool(button, pinging);
  else if (button.id === "lf-pencil-tool") useTool(button, pencilling);
  // A button can bring other targets into play.
  follow();
});

function showHint({ detail: { id } }) {
  useTool(null);
  const offer = deciding === choosing && choosing.suggest(id);
  follow();
  const button = offer ? controls().querySelector(".button.danger, .primary") : document.querySelector(`:is(#lf-prompt, #lf-deal) [data-act="${id}"]`);
  button?.classList.add("hinted");
}

// The update and its events come together, and a pawn needs both to slide along its route.
document.addEventListener("friday:update", () => queueMicrotask(refresh));
document.addEventListener("lf:picked", refresh);
document.addEventListener("friday:event", showEvent);
document.addEventListener("friday:marks", ({ detail }) => showMarks(detail));
document.addEventListener("friday:number", ({ detail }) => lightCircle(detail.number));
document.addEventListener("friday:hint", showHint);

// Portraits wait so as not to hold up the page, but not until their panel opens, when the server may be away.
document.addEventListener("friday:update", () => {
  for (const portrait of document.querySelectorAll(".lf-portrait[loading=lazy]")) portrait.loading = "eager";
});

// Lifting the shared screen's cover changes what may be said.
new MutationObserver(() => {
  hideTip();
  byId("near").textContent = describeNearby();
}).observe(document.body, { attributeFilter: ["class"] });

refresh();
