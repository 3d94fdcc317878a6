// A message at the foot of the page.

import { byId } from "./dom.js";
import { Refusal } from "./server.js";

const notice = byId("notice", HTMLElement);
let timer = 0;

/** @param {string} text */
export function say(text) {
  Object.assign(notice, { textContent: text.charAt(0).toUpperCase() + text.slice(1), hidden: false });
  clearTimeout(timer);
  timer = setTimeout(() => Object.assign(notice, { hidden: true }), 2000 + 50 * text.length);
}

/**
 * Returns the sentence for a request that has failed. Any other error is a fault of the page, and is thrown again.
 * @param {unknown} error
 */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** @param {unknown} error */
export function complain(error) {
  say(reasonFor(error));
}
