// Keeping the screen on while a game is being played, where the browser allows it.

/** @type {WakeLockSentinel | undefined} */
let lock;
let playing = false;
let asking = false;

async function update() {
  if (playing && !document.hidden && !asking && (!lock || lock.released)) {
    asking = true;
    // Plain HTTP has no wake lock, and a device that is saving power refuses one.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
  }
  if (!playing) {
    lock?.release();
    lock = undefined;
  }
}

document.addEventListener("friday:heading", (event) => {
  const before = playing;
  playing = /** @type {CustomEvent} */ (event).detail.status === "playing";
  if (playing !== before) update();
});
// The browser takes the lock back from a hidden page.
document.addEventListener("visibilitychange", update);
// Safari grants one only after a press.
document.addEventListener("click", update);
