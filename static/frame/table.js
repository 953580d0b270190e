// The frame's entry point, and all that a game's script needs. docs/adding-a-game.md describes it.

import "./attention.js";
import "./commands.js";
import "./earlier-chat.js";
import { send } from "./link.js";
import { toast } from "./notices.js";
import "./reminders.js";
import "./rename.js";
import "./wake-lock.js";

export { say } from "./chat.js";
export { announce, toast } from "./notices.js";
export { showTab } from "./panels.js";
export { sound } from "./sound.js";

const DOUBLE_CLICK = 500;
let actedAt = 0;

export async function act(id, args) {
  actedAt = performance.now();
  const reply = await send(id, args);
  if (!reply.ok) toast(reply.message);
  return reply;
}

function fieldsOf(form, submitter) {
  const fields = new FormData(form, submitter);
  const many = (name) => form.querySelector(`[name="${name}"]:is([type=checkbox], [multiple])`) || fields.getAll(name).length > 1;
  return Object.fromEntries([...fields.keys()].map((name) => [name, many(name) ? fields.getAll(name) : fields.get(name)]));
}

// By the second half of a double click, the first may already have put the next decision under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || performance.now() - actedAt > DOUBLE_CLICK) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-act]:not(form)");
  if (!button || event.defaultPrevented || !button.dataset.act || button.getAttribute("aria-disabled") === "true") return;
  event.preventDefault();
  const listed = button.closest("#choices");
  await act(button.dataset.act, button.dataset.args && JSON.parse(button.dataset.args));
  if (listed) (listed.querySelector("button") ?? listed.parentElement).focus();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.act || event.defaultPrevented) return;
  event.preventDefault();
  act(form.dataset.act, { ...JSON.parse(form.dataset.args ?? "{}"), ...fieldsOf(form, event.submitter) });
});

// A browser that has the fonts' sheet by now had it from its cache, with the fonts.
const fonts = document.querySelector("link#fonts");
if (fonts?.sheet) fonts.media = "all";
else if (fonts) document.addEventListener("DOMContentLoaded", () => (fonts.media = "all"));
