// The pages that lead to a table: they remember a name, and carry a link's code into its form.

import { recall, remember } from "./storage.js";

const name = document.querySelector("input[name=name]");
if (name) {
  name.value ||= recall("friday-name") ?? "";
  name.form.addEventListener("submit", () => remember("friday-name", name.value));
}

// A refusal is the reply to a post, which Back or a reload would send again.
const address = document.querySelector(".problem")?.dataset.address;
if (address) history.replaceState(null, "", address);

const games = document.querySelector("#games");
if (games) {
  name.form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    const refused = document.querySelector("[data-refused]");
    if (refused && event.target.type === "password") return name.form.requestSubmit(refused);
    games.focus({ preventScroll: true });
    games.scrollIntoView();
  });
  // A page that Back brings out of the cache would send its form again, and be led to the same table.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

const resume = document.querySelector("#resume");
if (resume) {
  resume.action = location.pathname;
  resume.addEventListener("submit", () => (resume.elements.code.value = location.hash.slice(1)));
  // The app on an iPhone's home screen starts here, to bring its seat with it.
  if (location.search === "?app" && navigator.standalone) resume.requestSubmit();
}
