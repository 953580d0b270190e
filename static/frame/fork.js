// Playing on from the step of a replay that is on screen.

import { recall, remember } from "./storage.js";

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#fork"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form[action]"));
const scrub = /** @type {HTMLInputElement} */ (document.querySelector("#scrub"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`));

document.querySelector("#open-fork")?.addEventListener("click", () => {
  const rolling = document.querySelector("#roll[aria-pressed=true]");
  if (rolling instanceof HTMLElement) rolling.click();
  // At the last step the game is over, so it goes on from the one before.
  const step = String(Math.max(0, Math.min(scrub.valueAsNumber, Number(scrub.max) - 1)));
  field("step").value = step;
  field("form").value = String(Math.random());
  field("name").value ||= recall("friday-name") ?? "";
  dialog.querySelector("#fork-step")?.replaceChildren(step);
  const side = document.querySelector("#replay [data-side][aria-pressed=true]")?.getAttribute("data-side");
  const noted = document.querySelector("#note")?.getAttribute("data-seat");
  const shown = form.querySelector(`[data-seats~="${noted}"]`) ?? form.querySelector(`[name=side][value="${side}"]`);
  if (shown instanceof HTMLInputElement) shown.checked = true;
  dialog.showModal();
});

form.addEventListener("submit", () => remember("friday-name", field("name").value));
