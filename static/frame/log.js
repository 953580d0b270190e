// Following a list that grows at its end: the log, or the chat.

import { fetchPart } from "./api.js";
import { eventOf } from "./log-folding.js";
import { emit } from "./morph.js";
import { announce, moment, toast } from "./notices.js";

const MOST_LINES = 300;

export const numberOf = (line) => (line ? Number(line.id.split("-")[1]) : -1);

/** Whether a line is behind the big screen's cover. */
export const covered = (line) => line.matches(".screen-tv:not(.uncovered) .secret");

/** Call `arrived` for each new line of `list`, and keep its end in sight unless the reader has scrolled up. */
export function follow(list, arrived) {
  const scroller = list.parentElement;
  let newest = numberOf(list.lastElementChild);
  let atEnd = true;
  let top = 0;
  const stick = () => atEnd && (scroller.scrollTop = scroller.scrollHeight);
  scroller.addEventListener("scroll", () => {
    // Lines can arrive between a scroll of ours and its event, so only a scroll upwards lets go of the end.
    const held = atEnd && scroller.scrollTop >= top;
    if (scroller.clientHeight) atEnd = held || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
    top = scroller.scrollTop;
  });
  const sizes = new ResizeObserver(stick);
  sizes.observe(scroller);
  sizes.observe(list);
  document.addEventListener("friday:update", () => {
    const fresh = [...list.children].filter((line) => numberOf(line) > newest);
    newest = numberOf(list.lastElementChild);
    while (atEnd && list.childElementCount > MOST_LINES) list.firstElementChild.remove();
    if (fresh.length) requestAnimationFrame(stick);
    // After the game's own handlers of this update, so that its board is ready for what we tell it.
    queueMicrotask(() => fresh.filter((line) => !covered(line)).forEach(arrived));
  });
}

const log = document.querySelector("#log");
const earlier = document.querySelector("#earlier");

function tell(line) {
  if (document.body.hasAttribute("data-jumping")) return;
  const event = eventOf(line);
  const { kind, mark, text } = event;
  if (kind === "table" || kind === "timeout") return toast(text);
  announce(text + (line.querySelector(".note")?.textContent ?? ""));
  if (emit("event", event) && mark) moment(mark, text);
}

function offerEarlier() {
  earlier.hidden = numberOf(log.firstElementChild) < 1;
}

if (log) follow(log, tell);
if (earlier && document.body.dataset.screen !== "tv") {
  offerEarlier();
  document.addEventListener("friday:update", offerEarlier);
  earlier.addEventListener("click", async () => {
    const first = log.firstElementChild;
    const lines = await fetchPart(`log?before=${numberOf(first)}`);
    if (!lines) return toast("The earlier lines cannot be fetched just now. Try again in a moment.");
    if (first !== log.firstElementChild) return;
    first.insertAdjacentHTML("beforebegin", lines);
    emit("earlier");
    offerEarlier();
    [...log.children].findLast((line) => !line.hidden && numberOf(line) <= numberOf(first)).scrollIntoView({ block: "center" });
  });
}
