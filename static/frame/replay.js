// Scrubbing through a finished game.

import { emit, morph } from "./morph.js";
import { toast } from "./notices.js";
import { closeSheet } from "./panels.js";

const PACE = 700;
const ADDRESS_GAP = 350; // Safari throws after 100 changes of address in ten seconds

const page = document.body.dataset;
const scrub = document.querySelector("#scrub");
const roll = document.querySelector("#roll");
const sides = [...document.querySelectorAll("#replay [data-side]")];

let side = sides.find((button) => button.ariaPressed === "true").dataset.side;
let shown = { step: scrub.valueAsNumber, side };
let loading = false;
let timer = 0;
let addressWaits = false;
let addressTimer = 0;

/** The address follows the step: at once after a pause, and otherwise when the gap has passed. */
function updateAddress() {
  addressWaits = Boolean(addressTimer);
  if (addressWaits) return;
  addressTimer = setTimeout(() => {
    addressTimer = 0;
    if (addressWaits) updateAddress();
  }, ADDRESS_GAP);
  try {
    history.replaceState(null, "", `?${new URLSearchParams(shown)}`);
  } catch {
    // The step is on screen all the same.
  }
}

/** Only one step is fetched at a time, and then the latest that was asked for. */
async function load() {
  if (loading) return;
  loading = true;
  try {
    while (shown.step !== scrub.valueAsNumber || shown.side !== side) {
      const wanted = { step: scrub.valueAsNumber, side };
      const query = new URLSearchParams(wanted);
      const response = await fetch(`${page.base}/step?${query}`);
      if (!response.ok) throw new Error();
      // A jump passes over events; only a single step on plays them.
      document.body.toggleAttribute("data-jumping", wanted.step !== shown.step + 1 || wanted.side !== shown.side);
      const partials = await response.text();
      emit("step", wanted);
      await morph(partials);
      shown = wanted;
      page.step = `${wanted.step} ${wanted.side}`;
      updateAddress();
    }
  } catch {
    play(false);
    toast("That step could not be loaded. Try again in a moment.");
  }
  loading = false;
}

function go(step) {
  scrub.value = step;
  scrub.dispatchEvent(new Event("input"));
}

/** Stop playing, and show this step. */
export function jumpTo(step) {
  play(false);
  go(step);
}

function play(rolling) {
  clearInterval(timer);
  roll.setAttribute("aria-pressed", rolling);
  if (!rolling) return;
  if (scrub.value === scrub.max) go(0);
  timer = setInterval(() => (scrub.value === scrub.max ? play(false) : loading || go(scrub.valueAsNumber + 1)), PACE);
}

// A replay's link must not lead to its table, so only somebody who came from there is shown the way back.
if (["t", "watch"].some((path) => document.referrer.startsWith(`${location.origin}${page.root}/${path}/`))) {
  Object.assign(document.querySelector("#to-table"), { href: document.referrer, hidden: false });
}

scrub.addEventListener("input", load);
roll.addEventListener("click", () => play(roll.ariaPressed !== "true"));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("#replay button, #pane-moments button");
  const { by, step, side: chosen } = button?.dataset ?? {};
  if (by || step) {
    if (step) closeSheet();
    jumpTo(step ?? scrub.valueAsNumber + Number(by));
  } else if (chosen) {
    side = chosen;
    for (const other of sides) other.setAttribute("aria-pressed", other === button);
    load();
  }
});
