// The pane of parameters: a control for each, and the prompt and the confidence.

import { button, byId, isChecked, lazily, rounded, textOf, trackStyle, typing } from "./dom.js";
import { h, render } from "./render.js";
import { state, update, watch } from "./state.js";
import { nearestStop, nextStop } from "./stepping.js";
import { recordTable, tableOf } from "./table.js";
import { give, givenText, sourceOf, valueText, viewOf } from "./values.js";

/** @import {Child} from "./render.js" */
/** @import {Inputs, Parameter} from "./types.js" */

/** What the user is typing into each field, until they press Enter or Escape, or leave the field. */
const typed = /** @type {Map<string, string>} */ (new Map());

/**
 * Returns the properties of a field that shows some text, unless the user is typing into it.
 * @param {string} id
 * @param {string} text
 * @param {(typed: string) => void} use
 */
function textField(id, text, use) {
  const finish = (/** @type {boolean} */ counts) => () => {
    const last = typed.get(id);
    if (typed.delete(id) && counts) use(last ?? "");
    else show();
  };
  return { value: typed.get(id) ?? text, ...typing({ type: (now) => typed.set(id, now), accept: finish(true), drop: finish(false) }) };
}

/**
 * Returns the number in some text, in the parameter's unit. It is NaN for text in another unit.
 * @type {(parameter: Parameter, text: string | undefined) => number}
 */
function numberIn({ unit = "" }, text = "") {
  const trimmed = text.trim();
  return trimmed.endsWith(unit) ? Number(trimmed.slice(0, trimmed.length - unit.length) || NaN) : NaN;
}

/** @type {(parameter: Parameter, number: number) => void} */
const giveNumber = ({ name, unit = "" }, number) => give(name, `${number}${unit}`);

/** @type {(parameter: Parameter, event: KeyboardEvent, directions: Record<string, number>) => void} */
function stepByKey(parameter, event, directions) {
  const { name, least = 0 } = parameter;
  const direction = directions[event.key];
  if (!direction) return;
  event.preventDefault();
  const value = [typed.get(name), valueText(name), viewOf(name)?.text].map((text) => numberIn(parameter, text)).find(Number.isFinite);
  typed.delete(name);
  giveNumber(parameter, nextStop(parameter, value ?? least, direction));
}

/** @type {(parameter: Parameter, shared: {id: string, ariaInvalid: string}) => Child} */
function fieldFor(parameter, shared) {
  const { name, type, choices, unit = "" } = parameter;
  const [text, table] = [valueText(name), tableOf(name)];
  if (choices)
    return h("select", { ...shared, value: text, onchange: (event) => give(name, textOf(event)) }, ...choices.map((value) => h("option", { value }, value)));
  if (table) return recordTable(name, table, textField);
  if (type === "bool") {
    const checked = /^(true|yes|on|1)$/i.test(text);
    return h("input", { ...shared, key: "switch", type: "checkbox", role: "switch", checked, onchange: (event) => give(name, String(isChecked(event))) });
  }
  const isNumber = type === "int" || type === "float" || (type === "" && parameter.formula !== undefined);
  const isWorkedOut = isNumber && givenText(name) === undefined && parameter.formula !== undefined && Number.isFinite(numberIn(parameter, text));
  const shown = isWorkedOut ? rounded(numberIn(parameter, text), 5) + unit : text;
  const field = textField(name, shown, (last) => give(name, last.trim() === "" && type !== "string" ? null : last));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    field.onkeydown(event);
    if (isNumber) stepByKey(parameter, event, { ArrowUp: 1, ArrowDown: -1 });
  };
  return h("input", { ...shared, className: isNumber ? "value" : "wide", ...field, onkeydown });
}

/** @param {Parameter} parameter */
function sliderFor(parameter) {
  const { name, least, most } = parameter;
  if (least === undefined || most === undefined || parameter.choices) return null;
  const value = [valueText(name), viewOf(name)?.text].map((text) => numberIn(parameter, text)).find(Number.isFinite) ?? NaN;
  return h("input", {
    type: "range",
    className: "wide",
    ariaLabel: `${name}, as a slider`,
    min: String(least),
    max: String(most),
    step: "any", // the browser would count its steps from min, and so miss max and the round numbers
    value: String(value),
    oninput: (event) => {
      typed.delete(name); // or leaving the field would undo this press
      giveNumber(parameter, nearestStop(parameter, Number(textOf(event))));
    },
    onkeydown: (event) => stepByKey(parameter, event, { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }),
    cssText: trackStyle(value, least, most),
  });
}

/** @param {Parameter} parameter */
function control(parameter) {
  const { name, least, most, formula } = parameter;
  const id = `parameter-${encodeURIComponent(name)}`;
  const source = sourceOf(name);
  const problem = state.view?.problems.find((other) => other.isError && other.parameter === name);
  const range = (least ?? most) !== undefined && `from ${least ?? "any"} to ${most ?? "any"} ${parameter.unit ?? ""}`.trim();
  const title = [parameter.description, formula && `= ${formula}`, range].filter(Boolean).join("\n");
  const action = `${source ? "Reset" : "Pin"} ${name}`;
  return h(
    "div",
    { key: id, className: `control ${source ? "is-set" : formula === undefined ? "" : "follows"}` },
    h("label", { htmlFor: id, title: title || name }, name),
    button(source ? "×" : "ƒ", source?.takeBack ?? (() => give(name, valueText(name))), { ariaLabel: action, title: action }),
    fieldFor(parameter, { id, ariaInvalid: String(problem !== undefined) }),
    sliderFor(parameter),
    source?.label && h("span", { className: "source wide" }, source.label),
    problem && h("span", { className: "complaint wide" }, problem.text),
  );
}

/** @param {string[]} variants */
function variantControl(variants) {
  const onchange = (/** @type {Event} */ event) => update({ inputs: { ...state.inputs, variant: textOf(event) } });
  const value = variants.includes(state.inputs.variant) ? state.inputs.variant : "";
  const options = [h("option", { value: "" }, "none"), ...variants.map((name) => h("option", { value: name }, name))];
  return h(
    "div",
    { key: "variant", className: "control" },
    h("label", { htmlFor: "variant" }, "variant"),
    h("select", { id: "variant", value, onchange }, ...options),
  );
}

/** @param {string[]} phrases */
function requestControls(phrases) {
  const { prompt, confidence } = state.inputs;
  const change = (/** @type {Partial<Inputs>} */ changes) => update({ inputs: { ...state.inputs, ...changes } });
  const chips = phrases.slice(0, 30).map((phrase) => {
    const ariaPressed = String(prompt.toLowerCase().includes(phrase.toLowerCase()));
    return button(phrase, () => change({ prompt: prompt === phrase ? "" : phrase }), { className: "", ariaPressed });
  });
  const levels = ["high", "medium", "low", "none"].map((level) => h("option", {}, level));
  return h(
    "div",
    { key: "request", className: "request" },
    h("h3", {}, "Request"),
    h(
      "div",
      { className: "control" },
      h("label", { htmlFor: "prompt" }, "prompt"),
      h("input", {
        id: "prompt",
        className: "wide",
        placeholder: "What the user asks for",
        value: prompt,
        oninput: (event) => change({ prompt: textOf(event) }),
      }),
      chips.length > 0 && h("div", { className: "phrases wide" }, ...chips),
    ),
    h(
      "div",
      { className: "control" },
      h("label", { htmlFor: "confidence" }, "confidence"),
      h("select", { id: "confidence", value: confidence, onchange: (event) => change({ confidence: textOf(event) }) }, ...levels),
    ),
  );
}

/**
 * Lists the names that have a value although the workflow only reads them, and does not declare them.
 * @param {Parameter[]} declared
 * @returns {Parameter[]}
 */
function undeclared(declared) {
  const known = new Set(declared.map((parameter) => parameter.name));
  return Object.keys(state.view?.values ?? {})
    .filter((name) => !known.has(name) && sourceOf(name))
    .map((name) => ({ name, type: "", group: "Not declared", description: "" }));
}

function show() {
  const { parameters: declared = [], phrases = [], variants = [] } = state.structure ?? {};
  // A computed parameter with a range is meant to be set too, so it stays among the inputs.
  const groupOf = (/** @type {Parameter} */ p) =>
    p.group.replaceAll("_", " ") || (p.formula !== undefined && (p.least ?? p.most) === undefined ? "Computed" : "");
  const parameters = [...declared, ...undeclared(declared)];
  const groups = [...new Set(["", ...parameters.map(groupOf).filter((group) => group !== "Computed"), "Computed"])];
  const lines = groups.flatMap((group) => {
    const members = parameters.filter((parameter) => groupOf(parameter) === group);
    return group !== "" && members.length > 0 ? [group, ...members] : members;
  });
  const rows = lazily({ name: "parameters", redraw: show }, lines, (line) => (typeof line === "string" ? h("h3", { key: line }, line) : control(line)));
  render(byId("controls", HTMLElement), [variants.length > 0 && variantControl(variants), ...rows, state.structure && requestControls(phrases)]);
}

export function startParameters() {
  watch(["inputs", "view"], show);
  byId("reset", HTMLButtonElement).onclick = () => update({ inputs: state.view?.start ?? state.inputs, upTo: null });
}
