// Gives the only answer once there has been time to read (pauses.py). Its button fills meanwhile, and any touch stops it.

import { readData } from "../kit/data.js";

const SHADE = "linear-gradient(#0004, #0004)";

const button = () => document.getElementById("fg-go-on");

let offered = "";
let timer = 0;
/** @type {Animation | undefined} */
let filling;

function hold() {
  clearTimeout(timer);
  filling?.cancel();
}

function start() {
  hold();
  /** @type {number | null} */
  const pause = readData("fg-prompt");
  // Nobody is reading a page that is out of sight, or under a dialog.
  if (!pause || document.hidden || document.querySelector("dialog[open]")) return;
  timer = setTimeout(() => button()?.click(), pause);
  const shade = { backgroundImage: [SHADE, SHADE], backgroundRepeat: ["no-repeat", "no-repeat"] };
  filling = button()?.animate({ ...shade, backgroundSize: ["0% 100%", "100% 100%"] }, pause);
}

function update() {
  const id = button()?.dataset.act ?? "";
  if (id !== offered) start();
  offered = id;
}

for (const touch of ["pointerdown", "keydown", "wheel"]) {
  document.addEventListener(touch, hold, { capture: true, passive: true });
}
document.addEventListener("visibilitychange", hold);
document.addEventListener("friday:update", update);
// Whoever opens the page finds the step as they left it: only one that arrives in front of them moves on.
offered = button()?.dataset.act ?? "";
