// The message being written and who will read it. Both outlast the page, which a start or a rematch loads afresh.

import { showTab } from "./panels.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} channel
 * @property {string[]} readers Who could read the channel when the text was written.
 * @property {boolean} typing Whether the field had the focus.
 */

const page = document.body.dataset;
// Each screen has its own, so that a half-typed whisper does not follow its writer to the big screen.
const key = `friday-draft ${page.table} ${page.player} ${page.screen}`;

/** @param {HTMLInputElement} choice */
const readersOf = (choice) => choice.dataset.readers?.split(" ").filter(Boolean) ?? [];

/**
 * Keep what is typed in `form`, and show who will read it.
 * @param {HTMLFormElement} form
 * @returns {() => string | undefined} The channel to send to. There is none while the writer has to choose again.
 */
export function keepDraft(form) {
  const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("text"));
  const group = /** @type {HTMLElement} */ (form.querySelector("#channels"));
  const label = /** @type {HTMLElement} */ (form.querySelector("#readers"));
  /** @type {Draft} */
  const draft = {
    text: "",
    channel: "",
    readers: [],
    typing: false,
    ...JSON.parse(recall(key, "sessionStorage") ?? "{}"),
  };

  /** Text is never moved to another channel, or to new readers, except by its writer. */
  function chosen() {
    const choices = [...group.querySelectorAll("input")];
    const kept = choices.find((choice) => choice.value === draft.channel);
    if (!draft.text.trim()) return kept ?? choices[0];
    return kept && readersOf(kept).every((reader) => draft.readers.includes(reader)) ? kept : undefined;
  }

  function show() {
    const choice = chosen();
    for (const other of group.querySelectorAll("input")) other.checked = other === choice;
    group.hidden = Boolean(choice) && group.childElementCount < 2;
    form.dataset.audience = choice?.dataset.audience ?? "changed";
    field.placeholder = choice?.dataset.placeholder ?? "";
    label.textContent = choice?.dataset.label ?? "Its readers have changed. Choose again.";
  }

  /** @param {HTMLInputElement} [choice] */
  function save(choice) {
    if (choice) Object.assign(draft, { channel: choice.value, readers: readersOf(choice) });
    Object.assign(draft, { text: field.value, typing: document.activeElement === field });
    remember(key, JSON.stringify(draft), "sessionStorage");
    show();
  }

  // Whatever was typed before this script ran carries on from the kept text.
  field.value = draft.text + field.value;
  if (draft.text && draft.typing) {
    if (page.scene?.startsWith("game")) showTab("chat");
    field.focus();
  }
  save(field.value ? chosen() : undefined);

  form.addEventListener("input", ({ target }) =>
    save(target === field ? chosen() : /** @type {HTMLInputElement} */ (target)),
  );
  document.addEventListener("friday:update", show);
  addEventListener("pagehide", () => save());
  return () => chosen()?.value;
}
