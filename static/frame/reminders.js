// Reminding others: the nudge, and the host's choice of a channel in which turns are announced.

import { call } from "./api.js";
import { refresh } from "./link.js";
import { toast } from "./notices.js";

const dialog = document.querySelector("#webhook");

async function nudge() {
  const reply = await call("POST", "nudge", undefined);
  if (!reply.ok) return toast(reply.message ?? ""); // the log tells of one that went
  /** @type {{players: {id: number, name: string}[], unreached: number[]}} */
  const { players, unreached } = reply.data;
  const names = players.filter(({ id }) => unreached.includes(id)).map(({ name }) => name);
  if (!names.length) return;
  const who = new Intl.ListFormat("en-GB").format(names);
  toast(`The nudge cannot reach ${who}: away, with no notifications on. Send a message of your own.`);
}

if (dialog instanceof HTMLDialogElement) {
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const refusal = /** @type {HTMLElement} */ (dialog.querySelector("#webhook-refusal"));

  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button?.id === "nudge" && event.detail < 2) nudge();
    if (button?.id !== "open-webhook") return;
    refusal.textContent = "";
    dialog.showModal();
    field.focus();
  });

  field.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await call("PUT", "webhook", { url: field.value });
    refusal.textContent = reply.message ?? "";
    if (!reply.ok) return;
    field.value = "";
    dialog.close();
    refresh();
  });
}
