// The choices under "Play now" keep their values from one visit to the next.

import { recall, remember } from "./storage.js";

for (const select of document.querySelectorAll("select")) {
  if (!("remembered" in select.dataset)) continue;
  const key = `friday-quick:${select.name}`;
  const kept = recall(key);
  // A value that is no longer on offer would leave the list blank.
  if (kept !== null && [...select.options].some((option) => option.value === kept)) select.value = kept;
  select.addEventListener("change", () => remember(key, select.value));
}
