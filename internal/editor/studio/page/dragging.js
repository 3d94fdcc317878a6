// Dragging a node, or a new step from the palette, to a place on the canvas.

/** @import {Slot} from "./types.js" */

/** @typedef {() => Slot | undefined} Place Gives a slot in the steps as they are when it is called, if there still is one. */

/** @type {((to: Place) => void) | null} */
let drop = null;
/** @type {Element | null} */
let marked = null;

/** @type {(element: Element | null, mark?: string) => void} */
function showMark(element, mark = "") {
  marked?.removeAttribute("data-drops");
  marked = element;
  marked?.setAttribute("data-drops", mark);
}

/**
 * Returns the properties of an element that can be dragged.
 * @param {(to: Place) => void} dropped
 */
export function draggable(dropped) {
  return {
    draggable: true,
    ondragstart: (/** @type {DragEvent} */ event) => {
      event.dataTransfer?.setData("text/plain", "step"); // Firefox drags nothing without it
      drop = dropped;
    },
    ondragend: () => {
      drop = null;
      showMark(null);
    },
  };
}

/**
 * Returns the properties of an element that takes a drop.
 * @param {(isUpperHalf: boolean) => {place: Place, mark: "before" | "after" | "inside" | "end"}} aim
 */
export function dropTarget(aim) {
  const aimAt = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    const element = /** @type {Element} */ (event.currentTarget);
    const { top, height } = element.getBoundingClientRect();
    return { element, ...aim(event.clientY < top + height / 2) };
  };
  return {
    ondragover: (/** @type {DragEvent} */ event) => {
      if (!drop) return;
      const { element, mark } = aimAt(event);
      showMark(element, mark);
    },
    ondrop: (/** @type {DragEvent} */ event) => drop?.(aimAt(event).place),
  };
}
