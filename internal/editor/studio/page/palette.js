// The buttons that add a step, and undo and redo.

import { button, byId, singleClick } from "./dom.js";
import { draggable } from "./dragging.js";
import { insert, inTurn, slotAt, slotAtEnd, slotIn, undo } from "./editing.js";
import { say } from "./notice.js";
import { askForPart } from "./parts.js";
import { render } from "./render.js";
import { chosenNode, state, watch } from "./state.js";

/** @import {Place} from "./dragging.js" */
/** @import {Starter} from "./types.js" */

/** @param {string} stem */
function freshName(stem) {
  const taken = new Set([...(state.model?.objects ?? []).map((object) => object.name), ...(state.structure?.nodes ?? []).map((node) => node.about)]);
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

/**
 * Each gives a step that works as it is, to be filled in with the inspector.
 * @type {Record<string, (file: string) => object>}
 */
const templates = {
  Call: () => ({ tool: "modeling_create_primitive", params: { primitive_type: "CUBE", name: freshName("Block"), size: 0.2 } }),
  Condition: () => ({ condition: true, steps: [] }),
  Loop: (file) => (isEdition2(file) ? { for: { i: "1..3" }, steps: [] } : { loop: { variable: "i", range: "1..3" }, steps: [] }),
};

/** @param {string} file */
const isEdition2 = (file) => state.structure?.edition2Files.includes(file);

/**
 * Returns a step for a shape or a part. A part gets a prefix that no other step has, so that it can be used twice.
 * @param {Starter} starter
 */
function stepFor({ name, isShape, params }) {
  if (isShape) return { [name]: typeof params.name === "string" ? { ...params, name: freshName(params.name) } : params };
  const frames = (state.structure?.nodes ?? []).map((node) => node.frame ?? "").join();
  let number = 1;
  while (frames.includes(`${name}${number}_`)) number++;
  return { [name]: params, prefix: `${name}${number}_` };
}

/** @type {(place: Place, isTopOnly: boolean, step: () => object) => void} */
function addInEdition2(place, isTopOnly, step) {
  const file = place()?.file ?? "";
  if (!isEdition2(file)) say(`${file} has no wfc: 2, so it cannot have this step`);
  else if (isTopOnly && file !== state.structure?.file) say(`only ${state.structure?.file} has this part`);
  else add(place, step);
}

/** A new step goes into the chosen block if that is empty, else after the chosen step, else to the end. */
function nextSlot() {
  const node = chosenNode();
  if (!node) return slotAtEnd();
  return node.kind === "steps" && !node.steps ? slotIn(node, "steps", 0) : slotAt(node, 1);
}

/** @type {(place: Place, template: (file: string) => object) => void} */
function add(place, template) {
  inTurn(() => {
    const slot = place();
    return slot && insert(slot, template(slot.file));
  });
}

/** @type {(label: string, addAt: (place: Place) => void) => import("./render.js").Description} */
function adder(label, addAt) {
  const onclick = singleClick(() => addAt(nextSlot));
  return button(`+ ${label}`, onclick, {
    key: label,
    className: "",
    title: "Click to add it after the chosen step, or drag it to its place",
    ...draggable(addAt),
  });
}

function show() {
  const starters = state.structure?.starters ?? [];
  render(byId("palette", HTMLElement), [
    ...starters.map((starter) => adder(starter.name, (place) => addInEdition2(place, !starter.isShape, () => stepFor(starter)))),
    starters.length > 0 && adder("Frame", (place) => addInEdition2(place, false, () => ({ at: [0, 0, 0], steps: [] }))),
    ...Object.entries(templates).map(([label, template]) => adder(label, (place) => add(place, template))),
    adder("Sub-workflow", (place) => askForPart(place()?.file ?? "", (workflow) => add(place, () => ({ workflow })))),
  ]);
}

export function startPalette() {
  watch(["structure"], show);
  show();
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
