// The second half of the prompt, while a choice is being made in the browser.

import { redrawRow } from "../kit/buttons.js";
import { html, icon } from "./draw.js";
import { byId } from "./facts.js";

const bar = byId("bar");

/** `button` has `label`, `press`, and optionally `style`, `icon` (shown in place of the label) and `pressed`. */
function make({ label, press, style = "", icon: name, pressed, disabled = false }) {
  const button = html("button", `button ${style}`, name ? icon(name) : label);
  Object.assign(button, { disabled, onclick: press });
  if (name) Object.assign(button, { ariaLabel: label, title: label });
  if (pressed !== undefined) button.ariaPressed = pressed;
  return button;
}

let changing = false;

/** If `change` takes away the button that has the focus, the map gets it. Only the end counts: it may hide the bar and show it again. */
export function keepFocus(change) {
  if (changing) return change();
  const held = bar.parentElement.contains(document.activeElement);
  changing = true;
  try {
    change();
  } finally {
    changing = false;
  }
  if (held && !document.activeElement.checkVisibility?.()) byId("board").focus({ preventScroll: true });
  if (held && document.activeElement === document.body) byId("board").focus({ preventScroll: true });
}

/** `text` is a string or a list of strings and elements. Entries of `buttons` that are false are left out. */
export function showBar(text, buttons) {
  keepFocus(() => {
    bar.firstElementChild.replaceChildren(...[text].flat());
    redrawRow(bar.lastElementChild, buttons.filter(Boolean).map(make));
    bar.hidden = false;
  });
}

export function hideBar() {
  keepFocus(() => (bar.hidden = true));
}

export const barText = () => bar.firstElementChild.textContent;

/** The buttons that are on show, whether the bar's or the server's. */
export const controls = () => (bar.hidden ? (byId("prompt").querySelector("[data-turn-of]:not([hidden])") ?? byId("prompt")) : bar);
