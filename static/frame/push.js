// Having this table's alerts pushed to the device, so that they arrive with the page closed.

import { call } from "./api.js";

const { root } = document.body.dataset;

let pushed = false;

export function isPushed() {
  return pushed;
}

/** On an iPhone or iPad outside the home screen, explain the way there and return true. */
export function askForHomeScreen() {
  const dialog = document.querySelector("#home-screen");
  const inBrowser = "standalone" in navigator && !navigator.standalone && !("PushManager" in window);
  if (!(isSecureContext && inBrowser && dialog instanceof HTMLDialogElement)) return false;
  dialog.showModal();
  return true;
}

/**
 * @param {PushSubscription} subscription
 * @param {string} key In base64url.
 */
function isFor(subscription, key) {
  const its = String.fromCharCode(...new Uint8Array(subscription.options.applicationServerKey ?? []));
  return its === atob(key.replaceAll("-", "+").replaceAll("_", "/"));
}

/**
 * Safe to repeat at each visit, which is how a renewed subscription reaches the server.
 * @returns {Promise<string>} Why there will be no pushes, or "".
 */
export async function startPushes() {
  try {
    await navigator.serviceWorker.register(`${root}/worker.js`);
    const { pushManager } = await navigator.serviceWorker.ready;
    const { key } = await (await fetch(`${root}/api/push`, { signal: AbortSignal.timeout(15000) })).json();
    const old = await pushManager.getSubscription();
    if (old && key && !isFor(old, key)) await old.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const reply = await call("PUT", "push", subscription.toJSON());
    pushed = reply.ok;
    return reply.message ?? "";
  } catch {
    return "This browser could not sign up for push messages.";
  }
}

/** The choice is the browser's, so it ends the pushes from every table. */
export async function stopPushes() {
  pushed = false;
  await call("DELETE", "push", undefined);
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    await (await registration?.pushManager.getSubscription())?.unsubscribe();
  } catch {
    // A browser without pushes has none to stop.
  }
}
