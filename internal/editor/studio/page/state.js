// The one state that all panes show. A pane watches the parts that it needs, and knows no other pane.

/** @import {Inputs, Model, Problem, Selection, StepNode, Structure, View} from "./types.js" */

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
 * @property {boolean} isConnected
 */

/** @type {State} */
export const state = {
  inputs: { set: {}, prompt: "", confidence: "high" },
  upTo: null,
  view: null,
  structure: null,
  revision: "",
  model: null,
  here: [],
  elsewhere: null,
  selection: null,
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

/** Returns the position of the chosen step among all nodes, or -1. */
export function selectedPosition() {
  return state.structure?.nodes.findIndex((node) => node.id === state.selection?.node) ?? -1;
}

/** @param {number} position */
export function nodeAt(position) {
  return /** @type {StepNode | undefined} */ (state.structure?.nodes[position]);
}

/**
 * Lists the position of a node, and those of the nodes round it.
 * @param {number} position
 */
export function lineage(position) {
  const positions = [];
  for (let at = position; at >= 0; at = nodeAt(at)?.parent ?? -1) positions.push(at);
  return positions;
}

/**
 * Finds a step of an earlier revision among some nodes: by its text, or else by what it is called. It does not guess between several.
 * @type {(old: StepNode, nodes: StepNode[]) => StepNode | undefined}
 */
export function sameStep(old, nodes) {
  const place = (/** @type {StepNode} */ node) => node.file + node.id.slice(0, node.id.lastIndexOf(">") + 1);
  const alike = nodes.filter((node) => place(node) === place(old) && node.title === old.title && node.about === old.about);
  const equal = alike.filter((node) => node.digest === old.digest);
  return [equal, alike].find((found) => found.length === 1)?.[0];
}
