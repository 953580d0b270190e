// Weeping Oaks in the browser: routes taps and log events to the parts that handle them.

import { sound } from "../frame/table.js";
import "../kit/names.js";
import * as choosing from "./choosing.js";
import * as closeup from "./closeup.js";
import * as picker from "./picker.js";
import "./timed-buttons.js";

const SOUNDS = { draw: "card", play: "card", place: "card", trade: "card", clue: "sighting", night: "chapter", committed: "kill" };

function paint() {
  choosing.paint();
  picker.paint();
}

document.addEventListener("click", (event) => {
  closeup.dismiss();
  if (event.target.matches(".wo-closeup")) event.target.close();
  const button = event.target.closest("button");
  if (!button) return;
  const { source, target } = button.dataset;
  const byKeyboard = event.detail === 0;
  if ("close" in button.dataset) button.closest(".wo-dialog")?.close();
  else if ("guess" in button.dataset) picker.open("guess");
  else if (button.id === "wo-which") picker.open("ask");
  else if ((source && choosing.pickSource(source)) || (target && choosing.pickTarget(target))) {
    picker.paint();
    if (source && picker.wantsArtifact()) picker.open("ask");
    else if (byKeyboard) choosing.focusConfirm();
  } else if ("closeup" in button.dataset) closeup.show(button);
});

// Sent bare from the frame's list of actions, a guess would be made at random.
document.getElementById("pane-actions")?.addEventListener("click", (event) => {
  const button = event.target.closest("[data-act]");
  if (!button || !picker.isGuess(button.dataset.act)) return;
  event.preventDefault();
  picker.open("guess");
});

document.addEventListener("friday:hint", ({ detail: { id, args } }) => {
  if (picker.isGuess(id)) picker.open("guess", args.artifacts);
  else choosing.pickAction(id);
  picker.paint();
});

document.addEventListener("friday:event", ({ detail: { kind, text, data } }) => {
  if (kind in SOUNDS) sound(SOUNDS[kind]);
  if (kind === "clue") closeup.flash(text, data.artifacts);
  if (kind === "end") closeup.dismiss();
});

document.addEventListener("friday:update", paint);
paint();
picker.reopen();
