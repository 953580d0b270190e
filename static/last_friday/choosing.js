// Picking one of the offered actions on the map: glowing targets, a preview, and a confirmation.
// Like arranging.js and marking.js, it is a mode: main.js sends it `pick`, `hover` and `cancel`.

import { act, announce, toast } from "../frame/table.js";
import { barText, hideBar, showBar } from "./bar.js";
import { beside, disc, fill, html, line, on, ring, use } from "./draw.js";
import * as facts from "./facts.js";
import { at, isCircle, isDot, nameOf } from "./map.js";
import { takenSpots } from "./pieces.js";

const { listed, tokenName } = facts;

const VERBS = {
  hearing: "Listen",
  sneakers: "Lace up",
  speed: "Play Speed",
  axe: "Break in",
  trap: "Set the trap",
  lantern: "Set the lantern",
  drop: "Drop it here",
  boat: "Moor it here",
  cabin: "Open this cabin",
  clue: "Leave it here",
  corpse: "Leave it here",
  key: "Leave it here",
  stand: "Stand here",
  peek: "Peek",
  push: "Push him",
  step: "Go this way",
};

let offers = [];
let token = null; // the one whose button was pressed
let dropping = false;
let chosen = null;
let sending = false;

const passed = (offer) => [...new Set(offer.nodes.filter(isCircle))];
const victims = (offer) => listed.format(offer.victims.map((colour) => facts.camper(colour).name));

function inPlay() {
  if (!token) return offers.filter((offer) => !offer.token);
  return offers.filter((offer) => (offer.token ?? offer.spends) === token && (offer.kind === "drop") === dropping);
}

/** The ways to a place that differ in something that matters, the most sensible first. */
function waysTo(place) {
  const risk = (offer) => (offer.deadly ? 100 : -100);
  const cost = (offer) => (offer.risky || (offer.deadly && offer.victims) ? risk(offer) : 0) + (offer.buries ? 50 : 0) + offer.nodes.filter(isDot).length;
  const ways = new Map();
  for (const offer of inPlay().filter((each) => each.place === place).sort((a, b) => cost(a) - cost(b))) {
    const difference = offer.kind === "move" ? `${passed(offer)}/${offer.pauses}/${offer.buries}/${offer.lake}` : offer.id;
    if (!ways.has(difference)) ways.set(difference, offer);
  }
  return [...ways.values()];
}

function origin(offer) {
  if (offer.kind === "move") return facts.activeCamper().place;
  if (offer.kind === "step") return facts.hisCircle();
  return offer.kind === "push" ? facts.sightings().at(-1).circle : null;
}

function describeMove(offer) {
  const circles = passed(offer);
  const parts = [`${offer.lake ? "Over the lake to" : "To"} ${nameOf(offer.place)}${circles.length ? `, past ${listed.format(circles)}` : ""}. `];
  if (offer.buries) parts.push("The Shovel buries a corpse. ");
  if (offer.pauses) parts.push("You pause at the token. ");
  if (offer.risky) {
    parts.push(offer.deadly ? html("b", "danger", "He could be there!") : html("b", "chance", "You might find him."));
  }
  if (offer.exposed && !(offer.risky && offer.deadly)) parts.push(html("b", "danger", `${offer.risky ? " " : ""}He could kill you there next turn.`));
  return parts;
}

function describe(offer) {
  if (offer.kind === "move") return describeMove(offer);
  const name = nameOf(offer.place);
  const parts = [`${name[0].toUpperCase()}${name.slice(1)}`];
  if (offer.way === "swim" || offer.way === "passage") parts.push(offer.way === "swim" ? ", by swimming" : ", by the secret passage");
  if (offer.lit) parts.push(", into the light");
  if (offer.kind === "lantern") parts.push(`, lighting ${listed.format(offer.circles)}`);
  parts.push(". ");
  if (offer.victims) {
    parts.push(html("b", "danger", offer.kind === "push" ? `That kills ${victims(offer)}!` : `Across ${victims(offer)}!`));
  }
  return parts;
}

function preview(offer, className) {
  const from = origin(offer);
  const circles = offer.kind === "move" ? passed(offer) : offer.kind === "trap" ? [] : (offer.circles ?? []);
  const danger = (offer.risky && offer.deadly) || offer.exposed || offer.victims ? " danger" : "";
  return [from && line([from, ...offer.nodes], className + danger), circles.map((circle) => ring(circle, `passed${danger}`))];
}

function target(place, taken) {
  const [offer] = waysTo(place);
  const warned = offer.deadly && (offer.risky || offer.victims);
  const exposed = offer.exposed || (offer.kind === "step" && facts.reach().includes(place));
  const covered = facts.tokens().some((each) => each.place === place);
  const radius = isCircle(place) ? 28 : covered ? 23 : offer.kind === "cabin" || offer.kind === "boat" ? 24 : 13;
  const classes = ["target", (warned || exposed) && "danger", radius === 13 && "dot", chosen?.place === place && "chosen"];
  const sign = warned ? "warning" : offer.victims ? "corpse" : exposed ? "exposed" : offer.risky ? "maniac" : offer.lit ? "eye" : null;
  return [
    on(place, classes.filter(Boolean).join(" "), disc(radius + 7, "aura"), disc(radius)),
    sign && beside(place, `sign ${sign}`, 16, use(sign === "exposed" ? "warning" : sign, 0.82), taken),
  ];
}

async function send(offer, args) {
  if (sending) return;
  sending = true;
  try {
    await act(offer.id, args);
  } finally {
    sending = false;
  }
}

function confirmButtons() {
  const ways = waysTo(chosen.place);
  const other = ways.length > 1 && { label: "Other way", press: () => choosing.pick(chosen.place) };
  const back = { label: "Cancel", icon: "cross", style: "quiet", press: choosing.cancel };
  if (chosen.kind === "push" && chosen.victims) {
    // The way back takes the place and the look of the button that confirms a safe push.
    return [{ label: `Push, and kill ${victims(chosen)}`, style: "danger", press: () => send(chosen) }, other, { label: "Go back", style: "primary", press: choosing.cancel }];
  }
  if (chosen.ends) {
    return [
      back,
      other,
      { label: "Move, then act", style: "second", press: () => send(chosen) },
      { label: "Move and end", style: "primary", press: () => send(chosen, { end: true }) },
    ];
  }
  return [back, other, { label: VERBS[chosen.kind] ?? (chosen.kind === "move" ? "Move" : "Pencil it in"), style: "primary", press: () => send(chosen) }];
}

function showToken() {
  const uses = inPlay();
  const why = (document.querySelector("[data-turn-of]:not([hidden])") ?? document).querySelector(`[data-token="${token}"]`).dataset.why;
  const direct = uses.find((offer) => !offer.place);
  const next = dropping ? "Pick the dot to drop it on." : direct ? "" : uses.length ? `Pick a glowing ${isCircle(uses[0].place) ? "circle" : "dot"}.` : (why ?? "");
  showBar([html("b", "", `${tokenName(token)}: `), dropping ? "" : `${facts.tokenText(token)} `, html("em", "", next)], [
    { label: "Back", press: choosing.cancel },
    !dropping && offers.some((offer) => offer.kind === "drop" && (offer.token ?? offer.spends) === token) && { label: "Drop it", press: () => holdToken(token, true) },
    direct && { label: VERBS[token], style: "primary", press: () => send(direct) },
  ]);
}

function holdToken(name, toDrop = false) {
  [token, dropping, chosen] = [name, toDrop, null];
  choosing.draw();
  announce(barText());
}

export const choosing = {
  /** Begin again with what is on offer now. */
  reset() {
    [offers, token, dropping, chosen] = [facts.offers(), null, false, null];
  },

  /** The same decision, after a team-mate's move: what was picked stays picked, if it still can be. */
  renew() {
    const before = chosen;
    offers = facts.offers();
    chosen = offers.find((offer) => offer.id === before?.id) ?? null;
    if (before && !chosen && !sending) toast("A friend’s move has taken that choice away. It is still your turn: pick another.");
  },

  holdsToken: () => Boolean(token),

  places: () => [...new Set(inPlay().map((offer) => offer.place))].filter(Boolean),

  draw() {
    const taken = [...takenSpots(), ...this.places().map(at)];
    const shown = chosen ?? inPlay().find((offer) => !offer.place);
    fill("targets", this.places().map((place) => target(place, taken)));
    fill("route", shown ? preview(shown, "route") : []);
    if (chosen) showBar(describe(chosen), confirmButtons());
    else if (token) showToken();
    else hideBar();
  },

  hover(place) {
    return place && place !== chosen?.place ? preview(waysTo(place)[0], "route faint") : [];
  },

  /** Choose a place without acting. Choosing it again goes on to the next way there. */
  point(place) {
    const ways = waysTo(place);
    chosen = ways[(ways.indexOf(chosen) + 1) % ways.length];
    if (chosen.pencilled && ways.length === 1) {
      announce(describe(chosen).map((part) => part.textContent ?? part).join(""));
      chosen = null;
      return this.draw();
    }
    this.draw();
    announce(barText());
  },

  pick(place) {
    const ways = waysTo(place);
    if (ways[0].pencilled && ways.length === 1) send(ways[0]);
    else this.point(place);
  },

  awaitsConfirmation: () => Boolean(chosen),

  cancel() {
    if (chosen) chosen = null;
    else [token, dropping] = [null, false];
    choosing.draw();
  },

  holdToken,

  /** Set up a hinted action, so that one press plays it. Returns it, if it is one of ours. */
  suggest(id) {
    const offer = offers.find((each) => each.id === id);
    if (!offer) return undefined;
    [token, dropping] = [offer.token ?? null, offer.kind === "drop" && Boolean(offer.token)];
    chosen = offer.place ? offer : null;
    this.draw();
    return offer;
  },
};

/** "Choose for me", and "Deal for me", which goes on until each of the player's colours has a card. */
export async function chooseAny() {
  const any = (list) => list[Math.floor(Math.random() * list.length)];
  if (facts.turn().asking !== "cards") return send(any(offers));
  for (let cards; (cards = document.querySelectorAll("#lf-deal [data-act]")).length && facts.turn().asking === "cards"; ) {
    if (!(await act(any(cards).dataset.act)).ok) break;
  }
}
