import { call } from "./api.js";
import { keepDraft } from "./draft.js";
import { refresh } from "./link.js";
import { follow } from "./log.js";
import { emit } from "./morph.js";
import { announce, toast } from "./notices.js";
import { markUnread } from "./panels.js";
import { sound } from "./sound.js";

const list = document.querySelector("#chat");
const form = document.querySelector("#say");

export async function say(channel, text, marks = []) {
  const reply = await call("POST", "chat", { channel, text, marks, number: Number(document.body.dataset.game) });
  if (reply.ok) refresh();
  else toast(reply.message);
  return { ok: reply.ok, message: reply.message };
}

function point(button) {
  const { number, marks } = button.dataset;
  if (number) emit("number", { number: Number(number) });
  else emit("marks", { marks: JSON.parse(marks), name: button.closest("li").firstChild.textContent });
}

if (list) {
  follow(list, (line) => {
    line.querySelectorAll("button").forEach(point);
    if (line.dataset.player === document.body.dataset.player) return;
    announce(`${line.querySelector(".who").textContent}: ${line.querySelector(".said").textContent}`);
    markUnread("chat");
    sound("chat");
  });
  list.addEventListener("click", ({ target }) => target.matches("button") && point(target));
}

const chosenChannel = form && keepDraft(form);
let sending = false;
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = form.elements.text;
  const text = field.value;
  if (sending || !text.trim()) return;
  const channel = chosenChannel();
  if (!channel) return toast("Not sent: its readers have changed since you wrote it. Choose who should read it.");
  sending = true;
  const { ok } = await say(channel, text);
  sending = false;
  // What was typed stays if it was refused, and so does whatever was typed since.
  if (ok && field.value.startsWith(text)) field.value = field.value.slice(text.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
