// The pieces that several panes are made of.

import { h } from "./render.js";

/** @import {Child, Extras} from "./render.js" */

/**
 * Returns an element of index.html.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Partial<Omit<HTMLButtonElement, "attributes">> & Extras} [properties]
 */
export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", className: "quiet", onclick, ...properties }, label);
}

/**
 * Returns a handler that ignores the second half of a double click, which would add a second step, or remove what has moved into the place of the first.
 * @param {() => void} act
 */
export function singleClick(act) {
  return (/** @type {MouseEvent} */ event) => {
    if (event.detail <= 1) act();
  };
}

/**
 * Returns the text of the field or the menu that an event is about.
 * @param {Event} event
 */
export function textOf({ target }) {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement ? target.value : "";
}

/** @param {Event} event */
export function isChecked({ target }) {
  return target instanceof HTMLInputElement && target.checked;
}

/**
 * Returns the handlers of a field whose text counts on Enter or when the field is left, and is dropped on Escape.
 * @param {{type: (text: string) => void, accept: (isEnter: boolean) => void, drop: () => void}} act
 */
export function typing({ type, accept, drop }) {
  return {
    spellcheck: false,
    autocomplete: /** @type {const} */ ("off"),
    oninput: (/** @type {Event} */ event) => type(textOf(event)),
    // A switch to another window, such as the editor's, does not leave the field. The pause lets a render that has removed the field finish.
    onblur: () => queueMicrotask(() => document.hasFocus() && accept(false)),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") drop();
      if (event.key === "Enter" && (!(event.target instanceof HTMLTextAreaElement) || event.ctrlKey || event.metaKey)) accept(true);
    },
  };
}

/**
 * Returns the style that colours a slider's track up to its value.
 * @type {(value: number, least: number, most: number) => string}
 */
export function trackStyle(value, least, most) {
  return `--filled: ${(100 * (value - least)) / (most - least || 1)}%`;
}

/**
 * Returns "1 call" or "1,200 calls".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Writes a number without the digits that only rounding has put there.
 * @param {number} number
 * @param {number} digits
 */
export function rounded(number, digits) {
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(digits)));
}

const chunk = 100;

/**
 * The stretch of each long list that is in the page, by the list's name.
 * @type {Map<string, {from: number, to: number}>}
 */
const stretches = new Map();

/**
 * Shows the items of a long list only as the user scrolls to them.
 * @template Item
 * @param {{name: string, redraw: () => void, wanted?: number}} list wanted is a position that must be there at once.
 * @param {Item[]} items
 * @param {(item: Item, position: number) => Child} show Each needs a key.
 * @returns {Child[]}
 */
export function lazily({ name, redraw, wanted = -1 }, items, show) {
  if (items.length <= chunk) return items.map(show);
  let { from, to } = stretches.get(name) ?? { from: 0, to: chunk };
  if (from >= items.length || (wanted >= 0 && (wanted < from || wanted >= to))) {
    from = Math.floor(Math.max(wanted, 0) / chunk) * chunk;
    to = from + chunk;
  }
  stretches.set(name, { from, to });
  const widen = (/** @type {number} */ back, /** @type {number} */ on) => () => {
    stretches.set(name, { from: from - back, to: to + on });
    redraw();
  };
  const clickWhenSeen = (/** @type {HTMLElement} */ more) =>
    new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && more.click()).observe(more);
  return [
    from > 0 && button(`${from.toLocaleString("en")} earlier`, widen(chunk, 0), { key: "earlier" }),
    ...items.slice(from, to).map((item, i) => show(item, from + i)),
    to < items.length && button(`${(items.length - to).toLocaleString("en")} more`, widen(0, chunk), { key: `after ${to}`, onmount: clickWhenSeen }),
  ];
}
