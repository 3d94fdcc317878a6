// Moving and deleting the chosen step with the keyboard.

import { followed, inTurn, move, positionOf, remove, siblingsOf, slotAt, slotIn } from "./editing.js";
import { nodeAt, state } from "./state.js";

/** @import {Slot, StepNode} from "./types.js" */

/**
 * Returns where Alt and an arrow take a step. At the end of a list, up and down go on to the other arm, or out of the block.
 * @type {(node: StepNode, key: string) => Slot | undefined}
 */
function destination(node, key) {
  const [siblings, position, parent] = [siblingsOf(node), positionOf(node), nodeAt(node.parent)];
  const block = parent?.kind === "steps" ? parent : undefined;
  const isInElse = node.path.at(-2) === "else";
  const above = nodeAt(siblings[position - 1] ?? -1);
  switch (key) {
    case "ArrowUp":
      if (position > 0) return slotAt(node, -1);
      return block && (isInElse ? slotIn(block, "steps", block.steps?.length ?? 0) : slotAt(block));
    case "ArrowDown":
      if (position < siblings.length - 1) return slotAt(node, 2);
      return block && (block.condition && !isInElse ? slotIn(block, "else", 0) : slotAt(block, 1));
    case "ArrowRight":
      return above?.kind === "steps" ? slotIn(above, "steps", above.steps?.length ?? 0) : undefined;
    default:
      return block && slotAt(block, 1);
  }
}

/**
 * Reports whether a key is one that edits, and if so makes its edit.
 * @param {KeyboardEvent} event
 */
export function editByKey({ key, altKey, repeat }) {
  const deletes = key === "Delete" || key === "Backspace";
  if (!deletes && !(altKey && key.startsWith("Arrow"))) return false;
  if (deletes && repeat) return true; // a key that is held would delete one step after another
  const { selection } = state;
  inTurn(() => {
    const node = followed(selection);
    const to = node && destination(node, key);
    return node && (deletes ? remove(node) : to && move(node, to));
  });
  return true;
}
