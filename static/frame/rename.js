// Changing one's own name.

import { call } from "./api.js";
import { refresh } from "./link.js";

const { player } = document.body.dataset;
const dialog = document.querySelector("#rename");

if (dialog instanceof HTMLDialogElement) {
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const refusal = /** @type {HTMLElement} */ (dialog.querySelector("#rename-refusal"));

  document.querySelector("#open-rename")?.addEventListener("click", () => {
    field.value = document.querySelector(`#person-${player} bdi`)?.textContent ?? "";
    refusal.textContent = "";
    dialog.showModal();
    field.focus();
    field.select();
  });

  field.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await call("PATCH", `players/${player}`, { name: field.value });
    refusal.textContent = reply.message ?? "";
    if (!reply.ok) return;
    dialog.close();
    refresh();
  });
}
