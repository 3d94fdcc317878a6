// Talking to wfc. The page's own address holds the token, so all paths are relative.

import { update } from "./state.js";

/** @import {View} from "./types.js" */

/** An answer that says no, or the lack of an answer, with a sentence for the user. */
export class Refusal extends Error {
  /** Whether the file has changed under an edit. */
  isConflict = false;
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export async function post(path, question, signal) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(question), signal: signal ?? null }).catch(() => {
    throw new Refusal("the studio does not answer");
  });
  if (!response.ok) throw Object.assign(new Refusal((await response.text()).trim()), { isConflict: response.status === 409 });
  return response;
}

/**
 * @param {object} question
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function fetchView(question, signal) {
  const bytes = await (await post("view", question, signal)).arrayBuffer();
  let offset = 4;
  const take = (/** @type {number} */ size) => {
    offset += size;
    return new Uint8Array(bytes, offset - size, size);
  };
  /** @type {View} */
  const view = JSON.parse(new TextDecoder().decode(take(new DataView(bytes).getUint32(0, true))));
  if (view.model) view.model.buffers = view.model.sizes.map(take);
  return view;
}

/**
 * Returns a function that starts some work after a pause, and cancels what it started before.
 * @param {number} pause In milliseconds.
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {(error: unknown) => void} fail
 */
export function latest(pause, work, fail) {
  let running = new AbortController();
  return () => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    setTimeout(() => signal.aborted || work(signal).catch((error) => signal.aborted || fail(error)), pause);
  };
}

/** @param {() => void} changed Called at the start, and whenever a file has changed. */
export function listen(changed) {
  const events = new EventSource("events");
  events.onmessage = () => {
    update({ isConnected: true });
    changed();
  };
  events.onerror = () => update({ isConnected: false });
}
