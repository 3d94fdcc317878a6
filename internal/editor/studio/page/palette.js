// The buttons that add a step, and undo and redo.

import { button, byId } from "./dom.js";
import { makeDraggable } from "./dragging.js";
import { insert, inTurn, slotAt, slotIn, undo } from "./editing.js";
import { nodeAt, selectedPosition, state } from "./state.js";

function freshName() {
  const taken = new Set([...(state.model?.objects ?? []).map((object) => object.name), ...(state.structure?.nodes ?? []).map((node) => node.about)]);
  let number = 1;
  while (taken.has(`Block${number}`)) number++;
  return `Block${number}`;
}

/**
 * Each gives a step that works as it is, to be filled in with the inspector.
 * @type {Record<string, () => object>}
 */
const templates = {
  Call: () => ({ tool: "modeling_create_primitive", params: { primitive_type: "CUBE", name: freshName(), size: 0.2 } }),
  Condition: () => ({ condition: true, steps: [] }),
  Loop: () => ({ loop: { variable: "i", range: "1..3" }, steps: [] }),
  "Sub-workflow": () => ({ workflow: state.structure?.parts[0] ?? "part.yaml" }),
};

/** A new step goes into the chosen block if that is empty, else after the chosen step, else to the end. */
function nextSlot() {
  const node = nodeAt(selectedPosition());
  if (!node) return slotIn(undefined, "steps", state.structure?.steps.length ?? 0);
  return node.kind === "steps" && !node.steps ? slotIn(node, "steps", 0) : slotAt(node, 1);
}

export function startPalette() {
  for (const [label, template] of Object.entries(templates)) {
    const add = button(`+ ${label}`, () => inTurn(() => insert(nextSlot(), template())), {
      className: "",
      title: "Click to add it after the chosen step, or drag it to its place",
    });
    makeDraggable(add, (slot) => insert(slot, template()));
    byId("palette", HTMLElement).append(add);
  }
  byId("undo", HTMLButtonElement).onclick = () => undo(false);
  byId("redo", HTMLButtonElement).onclick = () => undo(true);
  addEventListener("keydown", (event) => {
    // Text that is being typed has the browser's own undo.
    const { target } = event;
    const isField = (target instanceof HTMLInputElement && target.type === "text") || target instanceof HTMLTextAreaElement;
    const isInText = isField && (target.value !== target.defaultValue || !target.closest("#details"));
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isInText) return;
    event.preventDefault();
    undo(event.shiftKey);
  });
}
