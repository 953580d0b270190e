// Wires the table together: presses, notes on cards and spaces, and what each event looks and sounds like.

import { act, showTab, sound, toast } from "../frame/table.js";
import "../kit/names.js";
import "./asking.js";
import { showTargets, slash, walk } from "./board.js";
import { choose, chosenCharacter } from "./cast.js";
import * as desk from "./desk.js";
import "./reading.js";

// Only public events make a sound: a voice call must not give away a hand.
const SOUNDS = { roll: "dice", tale: "card", theft: "card", deal: "chapter", fall: "step", exposed: "sighting", kill: "kill" };

const { body } = document;
const plays = document.getElementById("plays");
const note = document.getElementById("note");
let victims = [];
let usesKeyboard = false;

function explain(subject) {
  note.hidden = !subject;
  if (!subject) return;
  note.firstElementChild.textContent = subject.dataset.title;
  note.lastElementChild.textContent = subject.dataset.note;
  const [box, table] = [subject.getBoundingClientRect(), note.parentElement.getBoundingClientRect()];
  const left = box.x + box.width / 2 - table.x - note.offsetWidth / 2;
  note.style.left = `${Math.max(6, Math.min(left, table.width - note.offsetWidth - 6))}px`;
  note.style.top = `${Math.max(6, box.y - table.y - note.offsetHeight - 10)}px`;
}

function drawVictims() {
  for (const button of plays.querySelectorAll("[data-victim]")) {
    const place = victims.indexOf(button.dataset.victim) + 1;
    button.ariaPressed = String(place > 0);
    button.dataset.place = place;
  }
  const confirm = plays.querySelector("[data-slash]");
  if (confirm) confirm.textContent = victims.length ? "Slash in this order" : "Slash them all";
}

function openPlays() {
  victims = [];
  drawVictims();
  plays.showModal();
}

function send(id, args) {
  plays.close();
  act(id, args);
}

/** A card is never spent by one tap, since a tap is also how it is read. Its button is pointed out instead. */
function press(card) {
  const button = document.querySelector(`[data-spends~="${card.dataset.card}"]`);
  if (desk.isOpen()) desk.toggle(card);
  else if (button) button.animate({ boxShadow: ["0 0 0 6px #fff", "0 0 0 0 #fff0"] }, 900);
  else if (card.matches(".is-playable") && document.querySelector("[data-plays]")) openPlays();
}

// By data attribute: what pressing an element that has it does.
const PRESSES = {
  send: (id, { dataset }) => send(id, dataset.space ? { space: Number(dataset.space) } : { ...JSON.parse(dataset.args ?? "{}"), ...chosenCharacter() }),
  character: choose,
  anywhere() {
    const rooms = document.querySelectorAll(".fr-target");
    act(rooms[Math.floor(Math.random() * rooms.length)].dataset.send, chosenCharacter());
  },
  desk: (room) => desk.open(room || undefined),
  plays: openPlays,
  escape(mode) {
    body.classList.toggle("is-escaping", mode === "on");
    showTargets();
    document.querySelector(`[data-escape="${mode === "on" ? "off" : "on"}"]`).focus();
  },
  victim(seat) {
    victims = victims.includes(seat) ? victims.filter((other) => other !== seat) : [...victims, seat];
    drawVictims();
  },
  slash: (id) => send(id, victims.length ? { targets: victims } : {}),
  card: (_, card) => press(card),
};

document.addEventListener("click", ({ target }) => {
  for (const [name, respond] of Object.entries(PRESSES)) {
    const pressed = target.closest(`[data-${name}]`);
    if (pressed) respond(pressed.dataset[name], pressed);
  }
  // At the desk, only a card that is worth keeping is explained as it is picked.
  const noted = desk.isOpen() ? '[aria-pressed="true"]:has(.kind-special, .kind-fear)' : "[data-note]";
  explain(plays.open ? null : target.closest(noted));
});

// Sent bare from the frame's list of actions, a tale's cards, a refuge or the victims would be left to the server,
// and a hidden Freddy would be exposed with no warning. Each opens what the prompt bar would open instead.
document.getElementById("pane-actions")?.addEventListener("click", (event) => {
  const id = event.target.closest("[data-act]")?.dataset.act;
  if (!id) return;
  if (chosenCharacter().character) event.target.closest("[data-act]").dataset.args = JSON.stringify(chosenCharacter());
  const tale = document.querySelector(`[data-journey][data-id="${id}"]`);
  const refuge = document.querySelector(`[data-space][data-send="${id}"]`);
  const play = plays.querySelector(`[data-send="${id}"], [data-slash="${id}"]`);
  if (!tale && !refuge && !play) return;
  event.preventDefault();
  if (matchMedia("(max-width: 900px)").matches) showTab("");
  if (tale) desk.open(tale.dataset.journey);
  else if (refuge) {
    PRESSES.escape("on");
    refuge.focus();
  } else {
    openPlays();
    play.parentElement.querySelector("button").focus();
  }
});

document.addEventListener("pointerdown", () => (usesKeyboard = false), { capture: true });
document.addEventListener("keydown", (event) => {
  usesKeyboard = true;
  if (event.key === "Escape") explain(null);
  if ([" ", "Enter"].includes(event.key) && event.target.matches(".fr-target")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});
document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") explain(target.closest("[data-note]"));
});
document.addEventListener("focusin", ({ target }) => explain(target.matches("[data-note]:focus-visible") ? target : null));

document.addEventListener("friday:update", () => {
  if (!document.querySelector("[data-escape]")) body.classList.remove("is-escaping");
  if (!document.querySelector("[data-plays]")) plays.close();
  if (!document.querySelector("[data-note]:is(:hover, :focus)")) explain(null);
  // The button that was pressed has gone, and would leave the keyboard at the top of the page.
  if (usesKeyboard && document.activeElement === body) document.querySelector("#fr-prompt .primary")?.focus();
  drawVictims();
});

document.addEventListener("friday:event", ({ detail: { kind, text, data } }) => {
  if (SOUNDS[kind]) sound(SOUNDS[kind]);
  if (kind === "roll") walk(data);
  if (kind === "attack") slash();
  if (kind === "stolen" && !body.matches(".screen-replay")) toast(text);
});

document.addEventListener("friday:hint", ({ detail }) => desk.showHint(detail));
