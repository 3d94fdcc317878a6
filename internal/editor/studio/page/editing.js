// Adding, moving and deleting steps. The page holds no copy of the file: an edit is sent, and the new file comes back as a view.

import { complain, say } from "./notice.js";
import { refresh } from "./refresh.js";
import { post, Refusal } from "./server.js";
import { isCurrent, nodeAt, nodeFor, state, update } from "./state.js";

/** @import {Operation, Selection, Slot, StepNode} from "./types.js" */

/** Edits take turns, so that each is made to the file that the one before it has left. */
let queue = Promise.resolve();

/** @param {() => unknown} work It must look its nodes up itself, by their keys, since they may move before its turn. */
export function inTurn(work) {
  queue = queue.then(work).then(() => {}, complain);
}

/**
 * Changes the steps as the page shows them now, and returns the path that the changed step then has, or null if nothing was written.
 * @type {(file: string, operation: Operation) => Promise<string[] | null>}
 */
async function edit(file, operation) {
  if (!isCurrent()) throw new Refusal("the file cannot be read as it is; mend that in the text first");
  try {
    /** @type {{path: string[]}} */
    const made = await (await post("edit", { revision: state.revision, file, operations: [operation] })).json();
    return made.path;
  } catch (error) {
    if (!(error instanceof Refusal && error.isConflict)) throw error;
    say(`${error.message}. Look at the steps, and make the change again.`);
    return null;
  } finally {
    await refresh();
  }
}

/**
 * What each choice has become through an edit: the moved step, or the one after the deleted one.
 * @type {WeakMap<Selection, Selection | null>}
 */
const successors = new WeakMap();

/**
 * Returns the node that an earlier choice stands for, after the edits that have been made since.
 * @param {Selection | null} selection
 * @returns {StepNode | undefined}
 */
export function followed(selection) {
  const successor = selection && successors.get(selection);
  return successor === undefined ? nodeFor(selection?.step) : successor ? followed(successor) : undefined;
}

/**
 * Makes an edit, and then chooses the step at the place that idOf gives, unless the user has chosen another meanwhile.
 * @type {(file: string, operation: Operation, idOf: (path: string[]) => string | undefined) => Promise<void>}
 */
async function editAndChoose(file, operation, idOf) {
  const { selection } = state;
  const path = await edit(file, operation);
  const node = path && state.structure?.nodes.find((other) => other.id === idOf(path));
  if (!path || state.selection !== selection) return;
  const successor = node ? { step: node.key } : null;
  if (selection) successors.set(selection, successor);
  update({ selection: successor });
}

/** @param {StepNode} node */
export function positionOf(node) {
  return Number(node.path.at(-1));
}

/**
 * Returns the place before a node, or some places further on.
 * @type {(node: StepNode, further?: number) => Slot}
 */
export function slotAt(node, further = 0) {
  return { file: node.file, path: [...node.path.slice(0, -1), String(positionOf(node) + further)], prefix: node.id.slice(0, node.id.lastIndexOf(">") + 1) };
}

/**
 * Returns a place in an arm of a block, in a sub-workflow or, without a node, in the top file.
 * @type {(node: StepNode | undefined, arm: "steps" | "else", position: number) => Slot}
 */
export function slotIn(node, arm, position) {
  if (!node) return { file: state.structure?.file ?? "", path: ["steps", String(position)], prefix: "" };
  if (node.part) return { file: node.part, path: [...(node.partPath ?? []), String(position)], prefix: `${node.id}>` };
  return { ...slotAt(node), path: [...node.path, arm, String(position)] };
}

export function slotAtEnd() {
  return slotIn(undefined, "steps", state.structure?.steps.length ?? 0);
}

/**
 * Lists the positions of the nodes in the list that has a node.
 * @param {StepNode} node
 */
export function siblingsOf(node) {
  const parent = nodeAt(node.parent);
  return (parent ? parent[node.path.at(-2) === "else" ? "else" : "steps"] : state.structure?.steps) ?? [];
}

/** @type {(slot: Slot, step: object) => Promise<unknown>} */
export function insert(slot, step) {
  return editAndChoose(slot.file, { do: "insert", path: slot.path, value: step }, (path) => slot.prefix + path.join("/"));
}

/** @type {(node: StepNode, to: Slot) => Promise<unknown>} */
export async function move(node, to) {
  if (to.file !== node.file) return say("a step can move only within its own file");
  const isAt = (/** @type {Slot} */ slot) => slot.path.join("/") === to.path.join("/");
  if (isAt(slotAt(node)) || isAt(slotAt(node, 1))) return;
  return editAndChoose(node.file, { do: "move", path: node.path, to: to.path }, (path) => to.prefix + path.join("/"));
}

/** @param {StepNode} node */
export function remove(node) {
  const { length } = siblingsOf(node);
  const isLastOfElse = length === 1 && node.path.at(-2) === "else";
  const next = slotAt(node, positionOf(node) === length - 1 ? -1 : 0);
  const chosen = length > 1 ? next.prefix + next.path.join("/") : nodeAt(node.parent)?.id;
  return editAndChoose(node.file, { do: "delete", path: isLastOfElse ? node.path.slice(0, -1) : node.path }, () => chosen);
}

/** @param {boolean} isRedo */
export function undo(isRedo) {
  inTurn(async () => {
    await post("undo", { isRedo });
    await refresh();
  });
}
