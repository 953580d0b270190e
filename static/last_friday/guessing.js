// A player who is sitting out picks a circle, on the map or by its number, to guess where he will stop.

import { call } from "../frame/api.js";
import { refresh, whileSending } from "../frame/link.js";
import { announce, toast } from "../frame/table.js";
import { fill, ring } from "./draw.js";
import { byId, mover } from "./facts.js";

/** @param {string | undefined} place */
const draw = (place) => fill("guessed", place ? [ring(place, "guessed", 7)] : []);
const drawStored = () => draw(byId("guess")?.dataset.place);

/** @param {string | undefined} place */
export async function guess(place) {
  const key = byId("guess")?.dataset.key;
  if (!(key && place)) return;
  draw(place);
  const reply = await whileSending(call("PUT", "guess", { place, key }));
  if (reply.ok) {
    announce(`You guess ${place}.`);
    return refresh();
  }
  toast(reply.message);
  drawStored();
}

export const mayGuess = () => Boolean(byId("guess")?.dataset.key) && !mover();

document.addEventListener("friday:update", drawStored);
drawStored();
