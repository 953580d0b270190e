// What the browser keeps for us. Where it blocks storage, values are kept with the history entry, which outlasts a reload.

/** @typedef {"localStorage" | "sessionStorage"} Store Named, since even reading `window.localStorage` can throw. */

/** @type {Map<string, string | null>} */
const unsaved = new Map(history.state?.unsaved);

/**
 * @param {string} key
 * @param {Store} [store]
 * @returns {string | null}
 */
export function recall(key, store = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value Null forgets the key.
 * @param {Store} [store]
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, value);
    if (!unsaved.delete(key)) return;
  } catch {
    unsaved.set(key, value);
  }
  try {
    history.replaceState({ unsaved: [...unsaved] }, "");
  } catch {
    // Safari refuses when asked too often. The next change saves this one too.
  }
}
