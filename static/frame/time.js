// The server's time, counted on a clock that the device's owner cannot set.

const FRESH_FOR = 60_000;
const RETRY = 3000;
const TOLERANCE = 1000;

const page = document.body.dataset;
const deviceOffset = () => Date.now() - performance.now();

/** The server's time in milliseconds when `performance.now()` was 0. The page's own stamp is the first estimate. */
let origin = Number(page.now) * 1000;
let offset = deviceOffset();
let nextCheck = 0;
let checking = false;

async function check() {
  checking = true;
  const asked = performance.now();
  nextCheck = asked + RETRY;
  try {
    const response = await fetch(`${page.root}/now`, { signal: AbortSignal.timeout(8000) });
    const stamp = (await response.json()).now * 1000;
    const answered = performance.now();
    // The stamp was made between the two, so a slow answer moves the estimate no further than it proves.
    if (response.ok) origin = Math.min(Math.max(origin, stamp - answered), stamp - asked);
    if (response.ok && answered - asked < TOLERANCE) nextCheck = answered + FRESH_FOR;
  } catch {
    // The estimate stands until the next try.
  }
  checking = false;
}

/** In seconds. Asking keeps the estimate fresh, so a page with no running clock makes no requests. */
export function serverNow() {
  // Either the device's clock was set, or it slept and `performance.now()` stood still. Only the server knows which.
  const jumped = Math.abs(deviceOffset() - offset) > TOLERANCE;
  if (!checking && (jumped || performance.now() >= nextCheck)) {
    offset = deviceOffset();
    check();
  }
  return (origin + performance.now()) / 1000;
}

document.addEventListener("visibilitychange", () => {
  nextCheck = 0;
});
