// Telling a player that it is their turn, even in a background tab, and how long they have.

import { call } from "./api.js";
import { announce, toast } from "./notices.js";
import { askForHomeScreen, isPushed, startPushes, stopPushes } from "./push.js";
import { sound } from "./sound.js";
import { recall, remember } from "./storage.js";
import { serverNow } from "./time.js";

const page = document.body.dataset;
const title = document.title;
const favicon = document.querySelector("#favicon");
const plainIcon = favicon.href;
const notify = document.querySelector("#notify");
const clock = document.querySelector("#clock");

let last = null;

function canNotify() {
  return isSecureContext && "Notification" in window;
}

function wantsNotice() {
  return canNotify() && Notification.permission === "granted" && recall("friday-notify") === "yes";
}

async function showNotice() {
  const options = { body: title, tag: page.table, renotify: true, icon: plainIcon.replace(".svg", "-192.png"), data: location.href };
  try {
    new Notification("Your turn", options).onclick = () => focus();
  } catch {
    // Android shows notifications only through a service worker.
    await navigator.serviceWorker.register(`${page.root}/worker.js`);
    (await navigator.serviceWorker.ready).showNotification("Your turn", options);
  }
}

function onClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  clock.hidden = last.paused === undefined && last.deadline === undefined;
  if (clock.hidden) return;
  const left = Math.max(0, Math.ceil(last.paused ?? last.deadline - serverNow()));
  const time = onClock(left);
  const paused = last.paused !== undefined;
  clock.lastChild.textContent = paused ? "Paused" : time;
  clock.title = paused ? `Restart the clock, with ${time} left` : "Pause the clock";
  clock.classList.toggle("short", !paused && left <= 10);
}

document.addEventListener("friday:heading", ({ detail: heading }) => {
  const before = last;
  last = heading;
  if (clock) tick();
  if (heading.turn === before?.turn) return;
  document.title = heading.turn ? `Your turn · ${title}` : title;
  favicon.href = heading.turn ? plainIcon.replace(".svg", "-turn.svg") : plainIcon;
  if (heading.turn && before) {
    announce("Your turn.");
    sound("turn");
    if (wantsNotice() && (document.hidden ? !isPushed() : !document.hasFocus())) showNotice();
  }
});

if (clock) setInterval(() => last && tick(), 500);
clock?.addEventListener("click", async () => {
  const reply = await call("PATCH", "", { paused: last.paused === undefined });
  if (!reply.ok) toast(reply.message);
});

notify?.setAttribute("aria-pressed", wantsNotice());
if (notify && wantsNotice()) startPushes();
notify?.addEventListener("click", async () => {
  if (askForHomeScreen()) return;
  if (!canNotify()) {
    const why = isSecureContext ? "This browser has no notifications." : "Browsers allow notifications only over HTTPS.";
    return toast(`${why} The tab’s title, its icon and a sound will tell you instead.`);
  }
  const wanted = !wantsNotice();
  if (wanted && (await Notification.requestPermission()) !== "granted") {
    return toast("Notifications are blocked for this site. The tab’s title, its icon and a sound will tell you instead.");
  }
  remember("friday-notify", wanted ? "yes" : "no");
  notify.setAttribute("aria-pressed", wanted);
  if (!wanted) {
    await stopPushes();
    return toast("Notifications are off.");
  }
  const trouble = await startPushes();
  toast(trouble ? `You will be notified only while this page is open. ${trouble}` : "You will be notified when it is your turn, even with this page closed.");
});
