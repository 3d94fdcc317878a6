// Changing the file. The page holds no copy of it: an edit is sent, and the new file comes back as a view.

import { complain, say } from "./notice.js";
import { refresh } from "./refresh.js";
import { post, Refusal } from "./server.js";
import { isCurrent, nodeAt, sameStep, state, update } from "./state.js";

/** @import {Operation, Slot, StepNode} from "./types.js" */

/** Edits take turns, so that each is made to the file that the one before it has left. */
let queue = Promise.resolve();

/** @param {() => unknown} work */
export function inTurn(work) {
  queue = queue.then(work).then(() => {}, complain);
}

/** @typedef {{subject?: StepNode, select?: (path: string[]) => string | null}} How subject is the step that is changed, and select gives the id to choose afterwards. */

/**
 * Makes a change to the revision in which its subject was seen. It returns the revision that this has made, or "" if it has made none.
 * @type {(file: string, operation: Operation, how: How) => Promise<string>}
 */
export async function edit(file, operation, how) {
  const { selection } = state;
  try {
    if (!isCurrent()) throw new Refusal("the file cannot be read as it is; mend that in the text first");
    /** @type {{path: string[], revision: string}} */
    const made = await (await post("edit", { revision: how.subject?.revision ?? state.revision, file, operations: [operation] })).json();
    await refresh();
    const node = how.select?.(made.path);
    // The user may have chosen another step meanwhile.
    if (node !== undefined && state.selection === selection) update({ selection: node === null ? null : { node } });
    return made.revision;
  } catch (error) {
    if (error instanceof Refusal && error.isConflict) await refresh().then(() => offerAgain(error.message, operation, how.subject));
    else complain(error);
    return "";
  }
}

/**
 * After a conflict, offers a change within a step again, for the place that this step has now.
 * @type {(why: string, operation: Operation, subject?: StepNode) => void}
 */
function offerAgain(why, operation, subject) {
  const now = subject && operation.path.length > subject.path.length && sameStep(subject, state.structure?.nodes ?? []);
  if (!now) return say(`${why}. Look at the steps, and make the change again.`);
  const moved = { ...operation, path: [...now.path, ...operation.path.slice(subject.path.length)] };
  say(`${why}.`, () => inTurn(() => edit(now.file, moved, { subject: now })));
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
  if (node.part) return { file: node.part, path: ["steps", String(position)], prefix: `${node.id}>` };
  return { ...slotAt(node), path: [...node.path, arm, String(position)] };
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
  return edit(slot.file, { do: "insert", path: slot.path, value: step }, { select: (path) => slot.prefix + path.join("/") });
}

/** @type {(node: StepNode, to: Slot) => Promise<unknown>} */
export async function move(node, to) {
  if (to.file !== node.file) return say("a step can move only within its own file");
  const isAt = (/** @type {Slot} */ slot) => slot.path.join("/") === to.path.join("/");
  if (isAt(slotAt(node)) || isAt(slotAt(node, 1))) return;
  return edit(node.file, { do: "move", path: node.path, to: to.path }, { subject: node, select: (path) => to.prefix + path.join("/") });
}

/** @param {StepNode} node */
export function remove(node) {
  const { length } = siblingsOf(node);
  const isLastOfElse = length === 1 && node.path.at(-2) === "else";
  const next = slotAt(node, positionOf(node) === length - 1 ? -1 : 0);
  const select = () => (length > 1 ? next.prefix + next.path.join("/") : (nodeAt(node.parent)?.id ?? null));
  return edit(node.file, { do: "remove", path: isLastOfElse ? node.path.slice(0, -1) : node.path }, { subject: node, select });
}

/** @param {boolean} isRedo */
export function undo(isRedo) {
  inTurn(async () => {
    await post("undo", { isRedo });
    await refresh();
  });
}
