// A step's calls, and where each value of the chosen one came from.

import { button, count, rounded } from "./dom.js";
import { h } from "./render.js";
import { update } from "./state.js";

/** @import {Child} from "./render.js" */
/** @import {Origin, StepCalls} from "./types.js" */

/** The values that the user has opened, each by the names that lead to it. */
const opened = /** @type {Set<string>} */ (new Set());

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
 * One value. What it was worked out from is shown only when it is open, since the history of state can be long.
 * @type {(path: string, origin: Origin, how: string, redraw: () => void) => Child}
 */
function valueRow(path, { name = "", value, from }, how, redraw) {
  const key = `${path} ${name}`;
  const said = [h("code", {}, `${name} = ${brief(value)}`), how && h("span", { className: "soft" }, how)];
  if (!from) return h("div", { key, className: "origin" }, ...said);
  const ontoggle = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLDetailsElement && target.open) opened.add(key);
    else opened.delete(key);
    redraw();
  };
  const inner = opened.has(key) ? from.map((origin) => valueRow(key, origin, storyOf(origin), redraw)) : [];
  return h("details", { key, className: "origin", open: opened.has(key), ontoggle }, h("summary", {}, ...said), ...inner);
}

/** @param {Origin} origin */
function storyOf(origin) {
  const overrode = (origin.overrode ?? []).map((earlier) => `overrides ${sourceOf(earlier)}`);
  return [`from ${sourceOf(origin)}`, ...overrode, origin.cut].filter(Boolean).join("; ");
}

/** @type {(calls: StepCalls, wanted: string, redraw: () => void) => Child[]} wanted is the subject of the chosen call, or "". */
export function callRows({ step, reasons, calls, before, count: all, chosen }, wanted, redraw) {
  const turnTo = (/** @type {number} */ position) => () => update({ selection: { step, position } });
  const rows = calls.map(({ number, tool, subject }, i) => {
    const onclick = () => update({ selection: { step, subject, position: before + i, ...(subject && { objects: [subject] }) } });
    const words = [h("span", { className: "soft" }, `#${number}`), h("span", {}, tool), h("span", { className: "soft clipped" }, subject)];
    return h("li", {}, h("button", { type: "button", className: "quiet", ariaPressed: String(number === chosen?.number), onclick }, ...words));
  });
  const after = all - before - calls.length;
  const earlier = before > 0 && h("li", { key: "earlier" }, button(count(before, "earlier call"), turnTo(before - 1)));
  const later = after > 0 && h("li", { key: "later" }, button(count(after, "later call"), turnTo(before + calls.length)));
  const valueRows = (/** @type {import("./types.js").TracedValue[]} */ values, /** @type {string} */ suffix) =>
    values.map(({ path, value, written, from }) =>
      valueRow(step, { name: path.replace(/^params\./, "") + suffix, value, ...(from && { from }) }, written ?? "", redraw),
    );
  const hint = chosen ? chosen.iteration && `when ${chosen.iteration}` : `With these inputs it makes no call${all > 0 ? ` about ${wanted}` : ""}.`;
  return [
    h("div", {}, ...reasons.map((reason) => h("p", { className: "soft" }, reason))),
    all > 0 && h("ul", { className: "calls" }, earlier, ...rows, later),
    hint && h("p", { className: "hint" }, hint),
    ...valueRows(chosen?.arguments ?? [], ""),
    ...(chosen?.frames ?? []).flatMap(({ line, keys, gives }) => [
      h("p", { className: "hint" }, `in the frame on line ${line}`),
      ...valueRows(keys, ` (line ${line})`),
      ...valueRows(gives, ` (after line ${line})`),
    ]),
  ];
}
