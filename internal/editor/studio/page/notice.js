// A message at the foot of the page.

import { button, byId, fill } from "./dom.js";
import { Refusal } from "./server.js";
import { state } from "./state.js";

const notice = byId("notice", HTMLElement);
let timer = 0;

/**
 * @param {string} text
 * @param {() => void} [retry] If this is given, the message offers it, and stays until it is answered.
 */
export function say(text, retry) {
  const close = () => {
    notice.hidden = true;
  };
  const again = () => {
    close();
    retry?.();
  };
  fill(
    notice,
    text.charAt(0).toUpperCase() + text.slice(1),
    retry && button("Apply it now", again, { className: "" }),
    retry && button("Drop it", close, { className: "" }),
  );
  notice.hidden = false;
  clearTimeout(timer);
  if (!retry) timer = setTimeout(close, 2000 + 50 * text.length);
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) say(error.message);
  else if (!(error instanceof TypeError)) throw error;
  else if (state.isConnected) say("the studio does not answer"); // a failed fetch is a TypeError
}
