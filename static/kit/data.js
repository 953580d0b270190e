// The JSON that a template wrote on an element with the `script_data` filter.

/** @type {Map<string, {text: string, value: unknown}>} */
const parsed = new Map();

/**
 * What the element with this id carries at the moment. The result is one and the same object until the server
 * sends other data, so `!==` tells of a change, and callers must not alter it.
 * @param {string} id
 * @returns {any}
 */
export function readData(id) {
  const text = document.getElementById(id)?.dataset.json;
  if (text === undefined) throw new Error(`#${id} carries no script data.`);
  const known = parsed.get(id);
  if (known?.text === text) return known.value;
  const value = JSON.parse(text);
  parsed.set(id, { text, value });
  return value;
}
