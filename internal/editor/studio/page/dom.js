// Building the page. Text only ever becomes a text node or an attribute, and never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children Those that are absent, false or empty are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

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
 * @param {() => void} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", className: "quiet", onclick, ...properties }, label);
}

/**
 * Colours a slider's track up to its value.
 * @param {HTMLInputElement} slider
 */
export function paintSlider(slider) {
  const share = (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min) || 1);
  slider.style.setProperty("--filled", `${100 * share}%`);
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
 * Makes the elements of a long list only as the user scrolls to them.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item, position: number) => Element} show
 * @param {number} [wanted] A position that must be there at once. The list then starts near it.
 * @returns {Element[]}
 */
export function lazily(items, show, wanted = 0) {
  /** @type {(from: number, to: number) => Element[]} */
  const run = (from, to) => items.slice(from, to).map((item, i) => show(item, from + i));
  /** @type {(from: number) => Element[]} */
  const onward = (from) => {
    const end = from + chunk;
    if (end >= items.length) return run(from, end);
    const more = button(`${(items.length - end).toLocaleString("en")} more`, () => {
      observer.disconnect();
      more.replaceWith(...onward(end));
    });
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && more.click());
    observer.observe(more);
    return [...run(from, end), more];
  };
  /** @type {(to: number) => Element[]} */
  const backward = (to) => {
    if (to === 0) return [];
    const earlier = button(`${to.toLocaleString("en")} earlier`, () => earlier.replaceWith(...backward(to - chunk), ...run(to - chunk, to)));
    return [earlier];
  };
  const start = Math.max(Math.floor(wanted / chunk), 0) * chunk;
  return [...backward(start), ...onward(start)];
}
