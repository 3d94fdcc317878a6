// Dragging a node, or a new step from the palette, to a place on the canvas.

import { inTurn } from "./editing.js";

/** @import {Slot} from "./types.js" */

/** @type {((to: Slot) => Promise<unknown>) | null} */
let drop = null;
/** @type {Element | null} */
let marked = null;

/** @type {(element: Element | null, mark?: string) => void} */
function showMark(element, mark = "") {
  marked?.classList.remove("drops-before", "drops-after", "drops-inside");
  marked = element;
  marked?.classList.add(mark);
}

/**
 * @param {HTMLElement} element
 * @param {(to: Slot) => Promise<unknown>} dropped
 */
export function makeDraggable(element, dropped) {
  element.draggable = true;
  element.ondragstart = (event) => {
    event.dataTransfer?.setData("text/plain", element.textContent); // Firefox drags nothing without it
    drop = dropped;
  };
  element.ondragend = () => {
    drop = null;
    showMark(null);
  };
}

/**
 * @param {HTMLElement} element
 * @param {(isUpperHalf: boolean) => {slot: Slot, shown: Element, mark: string}} aim
 */
export function makeTarget(element, aim) {
  const aimAt = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    const { top, height } = element.getBoundingClientRect();
    return aim(event.clientY < top + height / 2);
  };
  element.ondragover = (event) => {
    if (!drop) return;
    const { shown, mark } = aimAt(event);
    showMark(shown, mark);
  };
  element.ondrop = (event) => {
    const dropped = drop;
    if (!dropped) return;
    const { slot } = aimAt(event);
    inTurn(() => dropped(slot));
  };
}
