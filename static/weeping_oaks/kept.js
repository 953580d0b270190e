// What has been picked but not yet confirmed, kept so that a reload does not lose it.

import { recall, remember } from "../frame/storage.js";

const page = document.body.dataset;

/** @param {string} name */
const keyOf = (name) => `oaks-${name} ${page.table} ${page.game} ${page.player} ${page.screen}`;

/**
 * @param {string} name
 * @param {object} picks
 */
export const keep = (name, picks) => remember(keyOf(name), JSON.stringify(picks), "sessionStorage");

/** @param {string} name */
export const kept = (name) => JSON.parse(recall(keyOf(name), "sessionStorage") ?? "{}");
