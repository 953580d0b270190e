// Gives an answer that is the only one (only_answer.py), once there has been time to see it.

const READING_MS = 1200;

const button = () => document.getElementById("lf-only");

let offered = "";
let timer = 0;

function update() {
  const id = button()?.dataset.act ?? "";
  if (id === offered) return;
  offered = id;
  clearTimeout(timer);
  if (id) timer = setTimeout(() => button()?.click(), READING_MS);
}

document.addEventListener("friday:update", update);
update();
