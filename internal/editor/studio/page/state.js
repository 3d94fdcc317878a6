// The one state that all panes show. A pane watches the parts that it needs, and knows no other pane.

/** @import {Form, Inputs, Model, Problem, Selection, StepNode, Structure, View} from "./types.js" */

/**
 * @typedef {object} State
 * @property {Inputs} inputs
 * @property {number | null} upTo How many calls the model shows; null for all.
 * @property {View | null} view The latest, which may have errors.
 * @property {Structure | null} structure The latest that could be read.
 * @property {string} revision That of the structure.
 * @property {Model | null} model The latest that had no errors.
 * @property {Problem[]} here What lint finds at the present inputs.
 * @property {Problem[] | null} elsewhere What the sweep finds; null while it runs.
 * @property {Selection | null} selection
 * @property {Form | null} form That of the chosen step. For a moment it may still be that of the one before.
 * @property {boolean} isConnected
 */

/** @type {State} */
export const state = {
  inputs: { set: {}, freed: [], variant: "", prompt: "", confidence: "high" },
  upTo: null,
  view: null,
  structure: null,
  revision: "",
  model: null,
  here: [],
  elsewhere: null,
  selection: null,
  form: null,
  isConnected: true,
};

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/**
 * @param {(keyof State)[]} keys
 * @param {() => void} react Called once for each update that changes any of the keys.
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const due = watchers.filter(({ keys }) => keys.some((key) => key in changes && changes[key] !== state[key]));
  Object.assign(state, changes);
  for (const { react } of due) react();
}

/** Reports whether the steps on show are those of the files as they are now. */
export function isCurrent() {
  return state.view?.revision === state.revision;
}

/** @param {number} position */
export function nodeAt(position) {
  return /** @type {StepNode | undefined} */ (state.structure?.nodes[position]);
}

/**
 * Returns the node of a step as the files have it now, wherever it has been moved.
 * @param {string | undefined} key
 */
export function nodeFor(key) {
  return key === undefined ? undefined : state.structure?.byKey.get(key);
}

export function chosenNode() {
  return nodeFor(state.selection?.step);
}

/**
 * Lists a node, and the nodes around it.
 * @param {StepNode | undefined} node
 */
export function lineage(node) {
  const nodes = [];
  for (let at = node; at; at = nodeAt(at.parent)) nodes.push(at);
  return nodes;
}
