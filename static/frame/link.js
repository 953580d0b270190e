// The page's link to the server: a websocket with a heartbeat, and polling whenever the socket is down.
// A frame is a line of JSON and then the partials that changed.

import { call } from "./api.js";
import { emit, morph } from "./morph.js";

const QUIET = 5000; // of silence before a ping
const PONG = 3500;
const PONG_ON_WAKING = 1000;
const POLL = 1500;
const SLOW = 700; // until an unanswered action is spoken of

const page = document.body.dataset;
const query = () => `screen=${page.screen}${document.hidden ? "&hidden" : ""}`;
const banner = document.querySelector("#link-state");
const unanswered = new Map(); // action id to {args, promise, resolve}
const calls = new Set(); // each a {late}, for the requests that `whileSending` waits for
// The socket opens before the game's scripts have arrived, and they must hear of every frame.
const scriptsRun = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

let socket = null;
let live = false;
let heard = 0;
let due = 0; // when the socket counts as dead, unless it has answered
let failures = 0;
let retry = 0;
let polling = null;
let tag = "";
let waiting = false;
let trouble = "";
let leaving = false;

function show(state) {
  page.link = state;
  const fault = state === "lost" ? trouble || "Reconnecting…" : waiting ? "The server is waiting for its database. Nothing is lost." : "";
  const late = [...unanswered.values()].some((entry) => entry.late);
  const move = fault ? " Your move will be played as soon as it gets through." : "Sending your move…";
  banner.textContent = fault + (late ? move : "") || ([...calls].some((entry) => entry.late) ? "Sending…" : "");
  banner.hidden = !banner.textContent;
}

const showSending = () => document.body.toggleAttribute("data-sending", unanswered.size + calls.size > 0);

function reload() {
  if (!leaving) location.reload();
  leaving = true;
}

/** The page that a reload shows says why we were cut off. */
function refused(error, status) {
  trouble = error.message;
  if (status === 401 || status === 404 || status === 409) reload();
}

async function take(frame, state, whole) {
  await scriptsRun;
  const end = frame.indexOf("\n");
  const heading = JSON.parse(frame.slice(0, end));
  if (heading.scene !== page.scene) return reload();
  waiting = Boolean(heading.away);
  trouble = "";
  emit("heading", heading);
  await morph(frame.slice(end + 1), whole);
  Object.assign(page, { version: heading.version, status: heading.status });
  document.body.toggleAttribute("data-turn", heading.turn);
  if (state === "polling" || live) show(state);
  for (const { id, error, status } of heading.replies ?? []) answer(id, { ok: !error, message: error?.message }, status);
}

/** With no reply, or a 503, the action may yet take effect. So it is sent again, and never called failed. */
function answer(id, reply, status) {
  const entry = unanswered.get(id);
  if (!entry) return;
  clearTimeout(entry.again);
  if (status === 0 || status === 503) return void (entry.again = setTimeout(deliver, POLL, id));
  unanswered.delete(id);
  showSending();
  if (entry.late) show(page.link);
  entry.resolve(reply);
}

function deliver(id) {
  const entry = unanswered.get(id);
  if (entry && !sendBySocket(id, entry.args)) post(id, entry.args);
}

function connect() {
  clearTimeout(retry);
  const address = new URL(`${page.base}/live?${query()}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  heard = performance.now();
  due = 0;
  let error = null;
  try {
    socket = new WebSocket(address);
  } catch {
    return drop();
  }
  socket.onmessage = ({ data }) => {
    heard = performance.now();
    due = 0;
    if (data === "pong") return;
    if (!data.includes("\n")) return void (error = JSON.parse(data).error);
    const isNew = !live;
    live = true;
    failures = 0;
    tag = "";
    take(data, "live", isNew);
    if (isNew && document.hidden !== address.searchParams.has("hidden")) tellVisibility();
    // After a change of network, a post can be stuck on a connection as dead as the old socket.
    if (isNew) for (const [id, { args }] of unanswered) sendBySocket(id, args);
  };
  socket.onclose = ({ code }) => {
    if (error) refused(error, code - 4000);
    drop();
  };
}

function drop() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  if (live && !leaving) show("lost");
  socket = null;
  live = false;
  retry = setTimeout(connect, Math.min(10000, 300 * 2 ** failures++) * (1 + Math.random() / 2));
  // An action's id makes it safe to send again: it takes effect once.
  for (const [id, { args }] of unanswered) post(id, args);
  keepPolling();
}

async function poll() {
  try {
    const response = await fetch(`${page.base}/poll?${query()}&tag=${tag}`, { signal: AbortSignal.timeout(8000) });
    const text = await response.text();
    if (live) return;
    if (!response.ok) {
      refused(JSON.parse(text).error, response.status);
      return show("lost");
    }
    if (response.status === 204) return show("polling");
    tag = response.headers.get("friday-tag");
    await take(text, "polling");
  } catch {
    if (!live && !leaving) show("lost");
  }
}

/** Polls never overlap, so an older frame cannot follow a newer one. */
let polled = Promise.resolve();
export function refresh() {
  return live ? null : (polled = polled.then(poll));
}

function keepPolling() {
  polling ??= (async () => {
    do {
      await refresh();
      await new Promise((resume) => setTimeout(resume, POLL));
    } while (!live);
    polling = null;
  })();
}

/** The server answers whatever it is sent, so every message tests the link. */
function ask(text, patience = PONG) {
  due = Math.min(due || Infinity, performance.now() + patience);
  socket.send(text);
}

function watchOver() {
  if (!socket) return;
  const now = performance.now();
  if (due ? now >= due : !live && now - heard > QUIET) drop();
  else if (!due && now - heard > QUIET) ask("ping");
}

/** The server pushes alerts only to someone who has no page in view. */
function tellVisibility() {
  if (live) socket.send(document.hidden ? "hidden" : "visible");
}

/** After sleep a socket can look open and be dead, so it gets only a moment to answer. */
function wake() {
  if (document.hidden) return;
  failures = 0;
  if (!socket) connect();
  else if (live) ask("ping", PONG_ON_WAKING);
  refresh();
}

async function post(id, args) {
  const reply = await call("POST", "actions", { id, args });
  await refresh();
  answer(id, { ok: reply.ok, message: reply.message }, reply.status);
}

function sendBySocket(id, args) {
  const frame = JSON.stringify({ id, args });
  // Only HTTP can say why something is too large or badly formed without closing the link.
  if (!live || frame.length >= 8000 || /\\u(0000|d[89a-f])/.test(frame)) return false;
  ask(frame);
  return true;
}

export function send(id, args) {
  if ([...unanswered].some(([other, entry]) => entry.late && other !== id)) {
    return Promise.resolve({ ok: false, message: "Your last move is still on its way, so this one was not sent." });
  }
  if (!unanswered.has(id)) {
    const entry = { args };
    entry.promise = new Promise((resolve) => (entry.resolve = resolve));
    unanswered.set(id, entry);
    showSending();
    setTimeout(() => {
      entry.late = true;
      if (unanswered.get(id) === entry) show(page.link);
    }, SLOW);
    deliver(id);
  }
  return unanswered.get(id).promise;
}

/** Show the signs that an unanswered move has, until a `call` is answered. Resolves to its reply. */
export async function whileSending(request) {
  const entry = { late: false };
  const timer = setTimeout(() => {
    entry.late = true;
    show(page.link);
  }, SLOW);
  calls.add(entry);
  showSending();
  const reply = await request;
  clearTimeout(timer);
  calls.delete(entry);
  showSending();
  if (entry.late) show(page.link);
  return reply;
}

if (page.screen !== "replay") {
  connect();
  setInterval(watchOver, 500);
  document.addEventListener("visibilitychange", tellVisibility);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
}
