// Paging back through the chat.

import { fetchPart } from "./api.js";
import { numberOf } from "./log.js";
import { toast } from "./notices.js";

const list = document.querySelector("#chat");
const button = document.querySelector("#earlier-chat");

if (list && button instanceof HTMLButtonElement) {
  const scroller = /** @type {HTMLElement} */ (list.parentElement);
  const oldest = () => numberOf(list.firstElementChild);
  const offer = () => button.toggleAttribute("hidden", oldest() < 1);

  offer();
  document.addEventListener("friday:update", offer);
  button.addEventListener("click", async () => {
    const before = oldest();
    const lines = await fetchPart(`chat?before=${before}&screen=${document.body.dataset.screen}`);
    if (!lines) return toast("Earlier messages could not be loaded. Try again in a moment.");
    if (before !== oldest()) return;
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    list.insertAdjacentHTML("afterbegin", lines);
    offer();
    // The reader keeps their place, with some of the older lines in sight above it.
    scroller.scrollTop = scroller.scrollHeight - fromEnd - scroller.clientHeight / 2;
  });
}
