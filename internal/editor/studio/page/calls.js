// A step's calls, and where each value of the chosen one came from.

import { button, count, make, rounded } from "./dom.js";
import { update } from "./state.js";

/** @import {Inspection, Origin} from "./types.js" */

/** @param {unknown} value */
function brief(value) {
  const text = JSON.stringify(value, (_, item) => (typeof item === "number" ? Number(rounded(item, 6)) : item), " ")?.replace(/\n */g, " ") ?? "no value";
  return text.length > 200 ? `${text.slice(0, 200)}…` : text.replace(/([[{]) | ([\]}])/g, "$1$2");
}

/** @param {Origin} origin */
function sourceOf({ source, detail, file, line }) {
  return [source === "--set" ? "the page" : source, detail, file && `(${file.replace(/^.*[\\/]/, "")}:${line})`].filter(Boolean).join(" ");
}

/**
 * One value. What it was worked out from is made only when it is opened, since the history of state can be long.
 * @type {(name: string, value: unknown, how: string, from?: Origin[]) => HTMLElement}
 */
function valueRow(name, value, how, from) {
  const said = [make("code", {}, `${name} = ${brief(value)}`), how && make("span", { className: "soft" }, how)];
  if (!from) return make("div", { className: "origin" }, ...said);
  const details = make("details", { className: "origin" }, make("summary", {}, ...said));
  details.addEventListener("toggle", () => details.append(...from.map(originRow)), { once: true });
  return details;
}

/** @param {Origin} origin */
function originRow(origin) {
  const overrode = (origin.overrode ?? []).map((earlier) => `overrides ${sourceOf(earlier)}`);
  return valueRow(origin.name ?? "", origin.value, [`from ${sourceOf(origin)}`, ...overrode, origin.cut].filter(Boolean).join("; "), origin.from);
}

/** @param {Inspection} inspection */
export function callsOf({ node, reasons, calls, before, count: all, chosen }) {
  const choose = (/** @type {number} */ call, /** @type {string} */ subject) => update({ selection: { node, call, ...(subject && { objects: [subject] }) } });
  const turnTo = (/** @type {number} */ position) => update({ selection: { node, position } });
  const rows = calls.map(({ number, tool, subject }) => {
    const row = button("", () => choose(number, subject), { id: `call-${number}`, ariaPressed: String(number === chosen?.number) });
    row.append(make("span", { className: "soft" }, `#${number}`), make("span", {}, tool), make("span", { className: "soft clipped" }, subject));
    return make("li", {}, row);
  });
  const after = all - before - calls.length;
  const earlier =
    before > 0 &&
    make(
      "li",
      {},
      button(count(before, "earlier call"), () => turnTo(before - 1)),
    );
  const later =
    after > 0 &&
    make(
      "li",
      {},
      button(count(after, "later call"), () => turnTo(before + calls.length)),
    );
  const values = (chosen?.arguments ?? []).map(({ path, value, written, from }) => valueRow(path.replace(/^params\./, ""), value, written ?? "", from));
  return [
    ...reasons.map((reason) => make("p", { className: "soft" }, reason)),
    all > 0 ? make("ul", { className: "calls" }, earlier, ...rows, later) : make("p", { className: "hint" }, "With these inputs it makes no call."),
    chosen?.iteration && make("p", { className: "hint" }, `when ${chosen.iteration}`),
    ...values,
  ];
}
