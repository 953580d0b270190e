// What the server's partials say, read afresh on each call.

export const byId = (name) => document.getElementById(`lf-${name}`);
export const words = (text = "") => text.split(" ").filter(Boolean);
export const records = (text = "") => text.split(";").filter(Boolean).map((record) => record.split(" "));

/** Whether an element is on show, and not behind the shared screen's cover. */
const onShow = (element) => {
  const { display, visibility } = getComputedStyle(element);
  return display !== "none" && visibility !== "hidden";
};

export function turn() {
  const { chapter, asking, seats, predestined } = byId("turn").dataset;
  return { chapter: Number(chapter), asking, seats: words(seats), predestined };
}

/** In turn order. `place` is a dot, a spot in the queue at the gate, or null for the dead. */
export function campers() {
  return records(byId("turn").dataset.campers).map(([colour, card, status, dot], index) => ({
    colour,
    card,
    status,
    name: document.querySelector(`#lf-campers .${colour} h3`).textContent,
    place: dot || (status === "waiting" ? `q${index}` : null),
  }));
}

export const camper = (colour) => campers().find((each) => each.colour === colour);

/** The camper who is being asked something alone, if any. */
export function activeCamper() {
  const { seats, asking } = turn();
  return seats.length === 1 && asking !== "cards" ? camper(seats[0]) : undefined;
}

/** `shows` names the icon that lies uppermost, and `face` what this viewer knows to be under it. */
export function tokens() {
  const icon = (use) => use.getAttribute("href").slice("#i-".length);
  return [...byId("tokens").querySelectorAll(":scope > g")].map((group) => {
    const face = group.querySelector(".face");
    return {
      place: group.id.slice("t-".length),
      shows: icon(group.firstElementChild),
      face: face && onShow(face) ? icon(face.firstElementChild) : null,
    };
  });
}

export const boat = () => byId("boat")?.dataset.dot;
export const possible = () => words(byId("possible").dataset.circles);
export const lit = () => words(byId("sightings").dataset.lit);
export const isOpen = (cabin) => Boolean(byId(`cabin-${cabin}`));

export const sightings = () =>
  records(byId("sightings").dataset.sightings).map(([circle, cause, round]) => ({ circle, cause, round: Number(round) }));

export const legs = () =>
  records(byId("trail").dataset.legs).map(([chapter, round, nodes]) => ({
    chapter: Number(chapter),
    round: Number(round),
    nodes: nodes.split(","),
  }));

export function draft() {
  const { nodes, shown, victims, due } = byId("draft").dataset;
  const [circle, round] = words(due);
  return { nodes: words(nodes), shown: words(shown), victims: words(victims), due: circle && { circle, round } };
}

/** His true circle, for a viewer who may know it. A draft counts. */
export function hisCircle() {
  const last = legs().findLast((leg) => leg.chapter === turn().chapter);
  return draft().nodes.at(-1) || byId("trail").dataset.position || last?.nodes.at(-1);
}

/** The actions that have a place on the map or belong to a token. live/offers.html gives the format. */
export function offers() {
  return records(byId("offers").dataset.offers).map(([id, group, route, ...notes]) => {
    const nodes = route ? route.split(",") : [];
    const noted = notes.map((note) => note.split("=")).map(([name, list]) => [name, list?.split(",") ?? true]);
    return { id, group, nodes, place: nodes.at(-1), ...Object.fromEntries(noted) };
  });
}

export const legend = (token) => byId(`legend-${token}`).content.cloneNode(true);
export const tokenName = (token) => byId(`legend-${token}`).content.querySelector("b").textContent;
export const tokenText = (token) => byId(`legend-${token}`).content.querySelector("span").textContent;

export const listed = new Intl.ListFormat("en-GB");
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
