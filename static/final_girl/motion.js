// Dice tumble, cards turn over and the story is told a line at a time. The page is already final underneath.
import { sound } from "../frame/table.js";

const LINE_MS = 420;
const STORY_MS = 3000;
const SOUNDS = { roll: "dice", step: "step", terror: "card", kill: "kill", wound: "kill", strike: "sighting", save: "chapter" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

const entering = () => [...document.querySelectorAll("[data-enter]")];
const figures = () => [...document.querySelectorAll("[data-figure]")];
// Each story shows its end, as soon as it is observed and whenever the layout settles.
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => target.scrollTo(0, target.scrollHeight)));
let seen = new Set();
let values = new Map();

function remember() {
  seen = new Set(entering().map((element) => element.id));
  values = new Map(figures().map((figure) => [figure.dataset.figure, figure.textContent]));
  sizes.disconnect();
  for (const story of document.querySelectorAll(".fg-story")) sizes.observe(story);
}

function animate() {
  const fresh = (kind) => entering().filter((element) => element.dataset.enter === kind && !seen.has(element.id));
  const dice = fresh("die");
  dice.forEach((die, at) => die.animate(
    [
      { transform: "translate(-70px, -50px) rotate(-560deg) scale(1.5)", opacity: 0 },
      { transform: "translate(6px, 2px) rotate(25deg)", opacity: 1, offset: 0.65 },
      { transform: "translate(2px, -6px) rotate(-8deg)", offset: 0.82 },
      { transform: "none" },
    ],
    { duration: 600, delay: at * 90, easing: "ease-out", fill: "backwards" },
  ));
  for (const card of fresh("card")) {
    card.animate({ transform: ["perspective(600px) rotateY(90deg)", "none"] }, { duration: 380, easing: "ease-out" });
  }
  const lines = fresh("beat");
  const pace = document.querySelector("#fg-dock.story") ? Math.min(LINE_MS, STORY_MS / lines.length) : 60;
  lines.forEach((line, at) => line.animate(
    { opacity: [0, 1], transform: ["translateX(-10px)", "none"] },
    { duration: 260, delay: at * pace + (dice.length ? 450 : 0), fill: "backwards" },
  ));
  for (const figure of figures().filter((each) => values.get(each.dataset.figure) !== each.textContent)) {
    figure.animate({ transform: ["scale(1.7)", "none"], color: ["#ffd479", "currentColor"] }, 600);
  }
}

document.addEventListener("friday:update", () => {
  if (!still.matches) animate();
  remember();
});
document.addEventListener("friday:event", ({ detail }) => {
  if (SOUNDS[detail.kind]) sound(SOUNDS[detail.kind]);
});
remember();
