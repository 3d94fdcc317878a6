// The pane of parameters: a control for each, and the prompt and the confidence.

import { button, byId, fill, lazily, make, paintSlider, rounded } from "./dom.js";
import { state, update, watch } from "./state.js";

/** @import {Parameter, Structure} from "./types.js" */

/**
 * Each brings one control up to date. The controls stay, so that a slider can be held while the values change.
 * @type {(() => void)[]}
 */
let painters = [];
let shown = "";

/**
 * @param {string} name
 * @param {string | null} text null takes the value back.
 */
function give(name, text) {
  const others = Object.entries(state.inputs.set).filter(([other]) => other !== name);
  update({ inputs: { ...state.inputs, set: Object.fromEntries(text === null ? others : [...others, [name, text]]) } });
}

/** @param {string} name */
const isGiven = (name) => Object.hasOwn(state.inputs.set, name);

/** @param {string} name */
function textOf(name) {
  const values = isGiven(name) ? state.inputs.set : (state.view?.values ?? {});
  return Object.hasOwn(values, name) ? (values[name] ?? "") : "";
}

/**
 * Returns a power of ten that gives a slider between a hundred and a thousand stops.
 * @param {Parameter} parameter
 */
function stepOf({ type, range }) {
  return type === "int" || !range || range[0] === range[1] ? 1 : 10 ** Math.floor(Math.log10((range[1] - range[0]) / 100) + 1e-9);
}

/**
 * @param {Parameter} parameter
 * @returns {{field: HTMLInputElement | HTMLSelectElement, paint: () => void}}
 */
function fieldFor(parameter) {
  const { name, type, choices } = parameter;
  if (choices) {
    const field = make("select", { onchange: () => give(name, field.value) }, ...choices.map((choice) => make("option", { value: choice }, choice)));
    return { field, paint: () => Object.assign(field, { value: textOf(name) }) };
  }
  if (type === "bool") {
    const field = make("input", { type: "checkbox", role: "switch", onchange: () => give(name, String(field.checked)) });
    return { field, paint: () => Object.assign(field, { checked: /^(true|yes|on|1)$/i.test(textOf(name)) }) };
  }
  const isNumber = type === "int" || type === "float" || (type === "" && parameter.formula !== undefined);
  const field = make("input", { className: isNumber ? "value" : "wide", spellcheck: false, autocomplete: "off" });
  let isTyping = false;
  field.oninput = () => {
    isTyping = true;
  };
  field.onchange = () => {
    isTyping = false;
    give(name, field.value.trim() === "" && type !== "string" ? null : field.value);
  };
  field.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !isNumber) return;
    isTyping = false;
    give(name, rounded(Number(field.value) + by * stepOf(parameter), 12));
    event.preventDefault();
  };
  const paint = () => {
    const text = textOf(name);
    if (!isTyping) field.value = isNumber && !isGiven(name) && text !== "" && Number.isFinite(Number(text)) ? rounded(Number(text), 5) : text;
  };
  return { field, paint };
}

/**
 * @param {Parameter} parameter
 * @param {number} position
 */
function control(parameter, position) {
  const { name, range, formula } = parameter;
  const { field, paint } = fieldFor(parameter);
  field.id = `parameter-${position}`;
  const title = [parameter.description, formula && `= ${formula}`, range && `from ${range[0]} to ${range[1]}`].filter(Boolean).join("\n");
  const toggle = button("", () => give(name, isGiven(name) ? null : textOf(name)));
  const complaint = make("span", { className: "complaint wide" });
  const slider = range && !parameter.choices && make("input", { type: "range", className: "wide", ariaLabel: `${name}, as a slider` });
  if (slider) {
    Object.assign(slider, { min: range[0], max: range[1], step: stepOf(parameter) });
    slider.oninput = () => give(name, slider.value);
  }
  const label = make("label", { className: "clipped", htmlFor: field.id, title: title || name }, name);
  const row = make("div", { className: "control" }, label, toggle, field, slider, complaint);
  const repaint = () => {
    paint();
    row.classList.toggle("is-set", isGiven(name));
    row.classList.toggle("follows", formula !== undefined && !isGiven(name));
    const action = isGiven(name) ? `Reset ${name}` : `Pin ${name}`;
    Object.assign(toggle, { textContent: isGiven(name) ? "×" : "ƒ", ariaLabel: action, title: action });
    const problem = state.view?.problems.find((other) => other.isError && other.parameter === name);
    field.ariaInvalid = String(problem !== undefined);
    complaint.textContent = problem?.text ?? "";
    if (slider) {
      slider.value = textOf(name);
      paintSlider(slider);
    }
  };
  painters.push(repaint);
  repaint();
  return row;
}

/** @param {Structure} structure */
function requestControls({ phrases }) {
  const setPrompt = (/** @type {string} */ prompt) => update({ inputs: { ...state.inputs, prompt } });
  const prompt = make("input", { id: "prompt", className: "wide", placeholder: "What the user asks for", oninput: () => setPrompt(prompt.value) });
  const levels = ["high", "medium", "low", "none"].map((level) => make("option", {}, level));
  const confidence = make("select", { id: "confidence", onchange: () => update({ inputs: { ...state.inputs, confidence: confidence.value } }) }, ...levels);
  const chips = phrases.slice(0, 30).map((phrase) => button(phrase, () => setPrompt(state.inputs.prompt === phrase ? "" : phrase), { className: "" }));
  painters.push(() => {
    if (prompt.value !== state.inputs.prompt) prompt.value = state.inputs.prompt;
    confidence.value = state.inputs.confidence;
    for (const chip of chips) chip.ariaPressed = String(state.inputs.prompt.toLowerCase().includes(chip.textContent.toLowerCase()));
  });
  return [
    make("h3", {}, "Request"),
    make(
      "div",
      { className: "control" },
      make("label", { htmlFor: "prompt" }, "prompt"),
      prompt,
      chips.length > 0 && make("div", { className: "phrases wide" }, ...chips),
    ),
    make("div", { className: "control" }, make("label", { htmlFor: "confidence" }, "confidence"), confidence),
  ];
}

function build() {
  const { structure } = state;
  const declared = JSON.stringify([structure?.parameters, structure?.phrases]);
  if (!structure || declared === shown) return;
  shown = declared;
  painters = [];
  // A computed parameter with a range is meant to be set too, so it stays among the inputs.
  const groupOf = (/** @type {Parameter} */ p) => p.group.replaceAll("_", " ") || (p.formula !== undefined && !p.range ? "Computed" : "");
  const groups = [...new Set(["", ...structure.parameters.map(groupOf).filter((group) => group !== "Computed"), "Computed"])];
  const sorted = groups.flatMap((group) => structure.parameters.filter((parameter) => groupOf(parameter) === group));
  const rows = lazily(sorted, (parameter, i) => {
    const before = sorted[i - 1];
    const opensGroup = groupOf(parameter) !== (before ? groupOf(before) : "");
    return make("div", {}, opensGroup && make("h3", {}, groupOf(parameter)), control(parameter, i));
  });
  fill(byId("controls", HTMLElement), ...rows, make("div", {}, make("span"), ...requestControls(structure)));
}

export function startParameters() {
  watch(["structure"], build);
  watch(["inputs", "view"], () => {
    for (const paint of painters) paint();
  });
  byId("reset", HTMLButtonElement).onclick = () => update({ inputs: state.view?.start ?? state.inputs, upTo: null });
}
