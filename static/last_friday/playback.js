// Draws the frame's playback on the map: the step in hand is bright, and earlier ones fade.

import { frame, subject } from "./camera.js";
import { svg } from "./draw.js";
import { pictureOf } from "./event-pictures.js";
import { byId } from "./facts.js";

const layer = svg("g", { id: "lf-playback" });
byId("flashes")?.before(layer);

/** @type {string[] | null} What the camera was on, to go back to. */
let before = null;
/** @type {string[] | null} */
let shown = null;

document.addEventListener("friday:playback", (event) => {
  /** @type {{events: import("./event-pictures.js").Told[], step: number}} */
  const { events, step } = /** @type {CustomEvent} */ (event).detail;
  if (subject() !== shown) before = subject();
  if (step < 2) layer.replaceChildren();
  const pictures = events.map(pictureOf);
  const places = pictures.flatMap((picture) => picture.places);
  if (step) layer.append(svg("g", {}, ...pictures.flatMap((picture) => picture.shapes)));
  if (places.length) {
    shown = places;
    frame(places, true, true);
  } else if (!step && before) frame(before);
});
