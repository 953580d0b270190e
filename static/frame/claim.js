// Waiting at the door until the host has answered a claim.

const GAP = 1500;

async function ask() {
  // A claim can wait for days, and a forgotten tab would keep the database awake.
  const response = document.hidden ? null : await fetch(`${location.pathname}/claim`).catch(() => null);
  const answered = response && response.status !== 202 && response.status < 500;
  if (answered) location.reload();
  else setTimeout(ask, GAP);
}

setTimeout(ask, GAP);

export {};
