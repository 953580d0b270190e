// Buttons that run the table rather than play the game: API calls, copying, own links and hints.

import { call } from "./api.js";
import { refresh } from "./link.js";
import { emit } from "./morph.js";
import { toast } from "./notices.js";
import { confirmed } from "./panels.js";

const page = document.body.dataset;

const OWN_LINKS = {
  device: {
    title: "Continue on another device",
    text: "Open this on your other device. It works once, within ten minutes. Show it to nobody else.",
    fetch: () => call("POST", "links/device"),
  },
  personal: {
    title: "Your personal link",
    text: "Keep this somewhere safe. It gets your seat back if this browser forgets you, and anyone who has it can play as you.",
    fetch: () => call("GET", "links"),
  },
};

async function command(button) {
  const { do: request, body, confirm } = button.dataset;
  if (confirm && !(await confirmed(confirm, button.dataset.yes))) return;
  const [method, path] = request.split(" ");
  button.setAttribute("aria-busy", "true");
  const reply = await call(method, path, body && JSON.parse(body));
  button.removeAttribute("aria-busy");
  if (!reply.ok) toast(reply.message);
  else if (request === `DELETE players/${page.player}`) location.assign(`${page.root}/`);
  else refresh();
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API.
    field.select();
    if (!document.execCommand("copy")) return toast("The link is selected: copy it from there.");
  }
  toast("Link copied.");
}

async function showOwnLink(kind) {
  const { title, text, fetch } = OWN_LINKS[kind];
  const reply = await fetch();
  if (!reply.ok) return toast(reply.message);
  const { url, qr } = reply.data.personal ?? reply.data;
  const part = (name) => document.querySelector(`#own-link-${name}`);
  part("title").textContent = title;
  part("text").textContent = text;
  part("url").value = url;
  part("qr").hidden = !qr;
  if (qr) part("qr").src = qr;
  document.querySelector("#own-link").showModal();
}

async function hint({ seat }) {
  const reply = await call("POST", seat ? `hint?seat=${seat}` : "hint");
  if (!reply.ok) return toast(reply.message);
  const { label, reason } = reply.data;
  toast(`Hint: ${label.replace(/\.$/, "")}. ${reason}`);
  emit("hint", reply.data);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second half of a double click could land on whatever took the first button's place.
  if (!button || (event.detail > 1 && "do" in button.dataset)) return;
  if ("do" in button.dataset) command(button);
  else if (button.dataset.copy) copy(document.getElementById(button.dataset.copy));
  else if (button.dataset.ownLink) showOwnLink(button.dataset.ownLink);
  else if (button.id === "hint") hint(button.dataset);
});
