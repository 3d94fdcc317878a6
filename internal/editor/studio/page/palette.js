// The buttons that add a step, and undo and redo.

import { button, byId, singleClick } from "./dom.js";
import { draggable } from "./dragging.js";
import { insert, inTurn, slotAt, slotAtEnd, slotIn, undo } from "./editing.js";
import { askForPart } from "./parts.js";
import { render } from "./render.js";
import { chosenNode, state } from "./state.js";

/** @import {Place} from "./dragging.js" */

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
};

/** A new step goes into the chosen block if that is empty, else after the chosen step, else to the end. */
function nextSlot() {
  const node = chosenNode();
  if (!node) return slotAtEnd();
  return node.kind === "steps" && !node.steps ? slotIn(node, "steps", 0) : slotAt(node, 1);
}

/** @type {(place: Place, template: () => object) => void} */
function add(place, template) {
  inTurn(() => {
    const slot = place();
    return slot && insert(slot, template());
  });
}

/** @type {(label: string, addAt: (place: Place) => void) => import("./render.js").Description} */
function adder(label, addAt) {
  const onclick = singleClick(() => addAt(nextSlot));
  return button(`+ ${label}`, onclick, { className: "", title: "Click to add it after the chosen step, or drag it to its place", ...draggable(addAt) });
}

export function startPalette() {
  render(byId("palette", HTMLElement), [
    ...Object.entries(templates).map(([label, template]) => adder(label, (place) => add(place, template))),
    adder("Sub-workflow", (place) => askForPart(place()?.file ?? "", (workflow) => add(place, () => ({ workflow })))),
  ]);
  byId("undo", HTMLButtonElement).onclick = () => undo(false);
  byId("redo", HTMLButtonElement).onclick = () => undo(true);
  addEventListener("keydown", (event) => {
    // Text that is being typed has the browser's own undo.
    const { target } = event;
    const isField = (target instanceof HTMLInputElement && target.type === "text") || target instanceof HTMLTextAreaElement;
    const isInText = isField && (target.matches(".is-draft") || !target.closest("#details"));
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isInText) return;
    event.preventDefault();
    undo(event.shiftKey);
  });
}
