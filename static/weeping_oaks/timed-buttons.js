// The prompt's buttons that the server marks as `guarded` or `automatic`: see Button in prompt_bar.py.

const GUARD_MS = 600;
const READING_MS = 3000;

let offered = "";
let guarding = false;
let guardTimer = 0;
let answerTimer = 0;

/** @param {string} mark */
const marked = (mark) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`#wo-prompt [data-${mark}]`)]);

/** @param {boolean} on */
function guard(on) {
  guarding = on;
  for (const button of marked("guarded")) button.setAttribute("aria-disabled", String(on));
}

function update() {
  const now = marked("act")
    .map((button) => button.dataset.act)
    .join();
  if (now !== offered) {
    offered = now;
    guarding = true;
    clearTimeout(guardTimer);
    clearTimeout(answerTimer);
    guardTimer = setTimeout(guard, GUARD_MS, false);
    answerTimer = setTimeout(() => marked("automatic")[0]?.click(), READING_MS);
  }
  guard(guarding);
}

document.addEventListener("friday:update", update);
update();
