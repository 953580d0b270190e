// The side panel's tabs, the rules, and the big screen's cover.

import { emit } from "./morph.js";

const side = document.querySelector("#side");
const phone = matchMedia("(max-width: 900px)");

/** On a phone, no tab at all leaves the whole screen to the board. */
export function showTab(name) {
  side.dataset.tab = name;
  for (const tab of side.querySelectorAll(".tabs button")) {
    tab.setAttribute("aria-expanded", tab.dataset.tab === name);
    if (tab.dataset.tab === name) tab.classList.remove("unread");
  }
}

/** Give a phone's screen back to the board, when there is something on it to see. */
export function closeSheet() {
  if (phone.matches) showTab("");
}

export function markUnread(name) {
  if (side && side.dataset.tab !== name) document.querySelector(`#tab-${name}`).classList.add("unread");
}

if (side) {
  const reset = () => showTab(phone.matches ? "" : "log");
  reset();
  phone.addEventListener("change", reset);
  let playing;
  document.addEventListener("friday:update", () => {
    const over = document.querySelector("#result")?.hidden === false;
    if (over && playing && side.dataset.tab !== "chat") closeSheet();
    playing = !over;
  });
  side.querySelector(".tabs").addEventListener("click", ({ target }) => {
    const name = target.closest("button")?.dataset.tab;
    if (name) showTab(phone.matches && name === side.dataset.tab ? "" : name);
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "show-invite") return;
  showTab("table");
  document.querySelector("[data-copy=invite-link]").focus({ preventScroll: true });
  document.querySelector("#links .invite").scrollIntoView({ block: "nearest" });
});

document.querySelector("#open-rules")?.addEventListener("click", () => {
  document.querySelector("#rules").showModal();
  emit("rules");
});

// A press on the backdrop lands on the dialog itself, outside its box.
document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (!target.matches?.("dialog.dialog")) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});

export function confirmed(question, yes = "Yes") {
  const dialog = document.querySelector("#confirm");
  dialog.querySelector("#confirm-text").textContent = question;
  dialog.querySelector("#confirm-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

const cover = document.querySelector("#lift-cover");
let coverTimer = 0;

function uncover(lifted) {
  clearTimeout(coverTimer);
  document.body.classList.toggle("uncovered", lifted);
  cover.setAttribute("aria-pressed", lifted);
  cover.lastChild.textContent = lifted ? "Hide secrets" : "Show secrets";
  if (lifted) coverTimer = setTimeout(uncover, 20000, false);
}

cover?.addEventListener("click", async () => {
  const lifted = document.body.classList.contains("uncovered");
  uncover(!lifted && (await confirmed(cover.dataset.warning, "Nobody is looking")));
});
