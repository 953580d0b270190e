// Keeps the log folded, marks what its reader has not read, and plays back what they missed while away.

import { numberOf } from "./log.js";
import { fold } from "./log-folding.js";
import { markUnread } from "./panels.js";
import { playBack } from "./playback.js";
import { recall, remember } from "./storage.js";

const READING_TIME = 2000; // milliseconds with the log in sight, after which its lines count as read
const LONG_ABSENCE = 10000; // milliseconds, in which the page may have lost its link

const page = document.body.dataset;
const log = /** @type {HTMLElement} */ (document.querySelector("#log"));
const key = `friday-log ${page.table}`;
const newest = () => numberOf(log.lastElementChild);

/**
 * The last line that arrived with the page in view, and the last that was read in the log.
 * Lines are numbered for each game and side, so numbers from another scene mean nothing here.
 * @returns {{scene?: string, seen: number, read: number}}
 */
function storedPlace() {
  try {
    const stored = JSON.parse(recall(key) ?? "{}");
    if (stored.scene === page.scene && Number.isInteger(stored.seen) && Number.isInteger(stored.read)) return stored;
  } catch {
    // It starts afresh.
  }
  return { scene: page.scene, seen: newest(), read: newest() };
}

const place = storedPlace();
const store = () => remember(key, JSON.stringify(place));
let unread = { after: place.read, upTo: Infinity };
let reading = false;
let timer = 0;
let leftAt = performance.now();

function markRead() {
  timer = 0;
  place.read = newest();
  store();
}

/** The marks stay for as long as the log is in sight, and lines that arrive meanwhile get none. */
function markLines() {
  const wasReading = reading;
  reading = !document.hidden && log.clientHeight > 0;
  if (!reading) {
    clearTimeout(timer);
    timer = 0;
    if (wasReading) markRead();
    unread = { after: place.read, upTo: Infinity };
  } else if (!wasReading) {
    unread.upTo = newest();
    timer = setTimeout(markRead, READING_TIME);
  } else if (!timer) place.read = newest();
  for (const lines of fold(log)) {
    const fresh = lines.some((line) => numberOf(line) > unread.after && numberOf(line) <= unread.upTo);
    lines[0].classList.toggle("unread", fresh);
    if (fresh && lines[0].dataset.mark && !reading) markUnread("log");
  }
}

function update() {
  markLines();
  if (!document.hidden) place.seen = newest();
  store();
}

/** @param {boolean} behind Whether the server may have lines that the page has yet to get. */
function comeBack(behind) {
  const playing = document.querySelector("#result[hidden]");
  if (playing && (behind || newest() > place.seen)) playBack(place.seen);
  update();
}

if (page.screen === "play") {
  if (!document.hidden) comeBack(false);
  new ResizeObserver(markLines).observe(log.parentElement ?? log);
  document.addEventListener("friday:update", update);
  document.addEventListener("friday:earlier", markLines);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return comeBack(performance.now() - leftAt > LONG_ABSENCE);
    leftAt = performance.now();
    markLines();
  });
} else {
  fold(log);
  document.addEventListener("friday:update", () => fold(log));
}
