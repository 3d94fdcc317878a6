// The values of the parameters: what each is, where it comes from, and how the user gives one or takes it back.

import { state, update } from "./state.js";

/** @param {string} name */
export function viewOf(name) {
  const values = state.view?.values ?? {};
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

/**
 * Returns the parameter that a given name is about: drawers, for drawers[0].height.
 * @param {string} given
 */
function ownerOf(given) {
  const names = (state.structure?.parameters ?? []).map((parameter) => parameter.name);
  return names.includes(given) ? given : (names.findLast((name) => given.startsWith(`${name}.`) || given.startsWith(`${name}[`)) ?? given);
}

/**
 * Lists the given names that set a parameter, or a part of it.
 * @param {string} name
 */
function givenFor(name) {
  return Object.keys(state.inputs.set).filter((given) => given.startsWith(name) && ownerOf(given) === name);
}

/**
 * Returns the text that the user has given for the whole of a parameter, unless a part of it is given too.
 * @param {string} name
 */
export function givenText(name) {
  return givenFor(name).join() === name ? state.inputs.set[name] : undefined;
}

/** @param {string} name */
export function valueText(name) {
  return givenText(name) ?? viewOf(name)?.text ?? "";
}

/**
 * @param {string} name
 * @param {string | null} text null takes back what was given.
 */
export function give(name, text) {
  const replaced = givenFor(name);
  const others = Object.entries(state.inputs.set).filter(([given]) => !replaced.includes(given));
  update({ inputs: { ...state.inputs, set: Object.fromEntries(text === null ? others : [...others, [name, text]]) } });
}

/**
 * Says where a value comes from, and how to take it back. It returns null for one that the workflow itself gives.
 * @param {string} name
 * @returns {{label: string, takeBack: () => void} | null} The label is "" for what the user has given as a whole.
 */
export function sourceOf(name) {
  const given = givenFor(name);
  const { file, variant, phrase } = viewOf(name) ?? {};
  const change = (/** @type {Partial<typeof state.inputs>} */ changes) => update({ inputs: { ...state.inputs, ...changes } });
  if (given.length > 0) {
    const parts = given.filter((part) => part !== name).map((part) => `${part} = ${state.inputs.set[part]}`);
    return { label: parts.length > 0 ? `with ${parts.join(", ")}` : "", takeBack: () => give(name, null) };
  }
  if (file) return { label: `from ${file}`, takeBack: () => change({ freed: [...state.inputs.freed, name] }) };
  if (variant) return { label: `from the variant ${variant}`, takeBack: () => change({ variant: "" }) };
  if (!phrase) return null;
  const words = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  return { label: `from “${phrase}” in the prompt`, takeBack: () => change({ prompt: state.inputs.prompt.replace(words, "").trim() }) };
}
