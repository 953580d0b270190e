// "Write it for me": adds sentences for the cards that a tale still lacks. It removes nothing and sends nothing.

import { readData } from "../kit/data.js";

/** @typedef {{clauses: Record<string, string[]>, openings: string[], links: string[], usual_words: number}} Phrases */

/** @returns {Phrases} */
export const phrases = () => readData("fr-journeys");

/** @param {string[]} list */
const anyIndex = (list) => Math.floor(Math.random() * list.length);

/**
 * @param {string} typed
 * @param {{id: string, name: string}[]} missing
 * @param {string} closing The sentence that makes the journey, if one is needed.
 * @param {number} longest
 * @returns {string} `typed` itself, if even the bare words do not fit.
 */
export function finished(typed, missing, closing, longest) {
  const { clauses, openings, links } = phrases();
  const start = typed.trim().replace(/[\p{L}\p{N}]$/u, "$&.");
  const offset = anyIndex(links);
  const parts = missing.map(({ id }, at) => clauses[id][(offset + at) % clauses[id].length]);
  // Where the whole would be too long, the last cards are only named.
  for (let told = parts.length; told >= 0; told--) {
    const sentences = [start];
    for (let at = 0; at < told; at += 2) {
      const lead = start || at ? links[(offset + at / 2) % links.length] : openings[anyIndex(openings)];
      sentences.push(`${lead} ${parts.slice(at, Math.min(at + 2, told)).join(", and ")}.`);
    }
    const names = missing.slice(told).map(({ name }) => name);
    if (names.length) sentences.push(`I remember only: ${names.join(", ")}.`);
    const text = [...sentences, closing].join(" ").replace(/ {2,}/g, " ").trim();
    if (text.length <= longest) return text;
  }
  return typed;
}
