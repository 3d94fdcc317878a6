// The pane of the chosen step: its form, its calls and its source.

import { callsOf } from "./calls.js";
import { button, byId, fill, make } from "./dom.js";
import { formFor } from "./form.js";
import { complain } from "./notice.js";
import { latest, post } from "./server.js";
import { nodeAt, selectedPosition, state, watch } from "./state.js";

/** @import {Inspection} from "./types.js" */

const details = byId("details", HTMLElement);
const tabs = ["Edit", "Calls", "Source"];
let tab = "Edit";
/** @type {Inspection | null} */
let inspection = null;
/** Says what is on show, so that the same is not built again under the user's hands. */
let shown = "";
let shownFor = state.selection;

function help() {
  /** @type {(keys: string, effect: string) => HTMLElement} */
  const line = (keys, effect) => make("p", { className: "hint" }, make("kbd", {}, keys), ` ${effect}`);
  return [
    make("p", {}, "Choose a step, or an object of the model."),
    line("↑ ↓ ← →", "walk through the steps"),
    line("Alt ↑ ↓", "or dragging moves a step"),
    line("Alt → ←", "move it into the block above, and out"),
    line("F6", "goes to the next pane"),
    line("Delete", "removes it"),
    make("p", { className: "hint" }, "Each edit is saved to the file at once."),
  ];
}

/** Returns the field that has text which is not yet in the file, if there is one. */
function unsentField() {
  const active = document.activeElement;
  const isField = (active instanceof HTMLInputElement && active.type === "text") || active instanceof HTMLTextAreaElement;
  return isField && details.contains(active) && active.value !== active.defaultValue ? active : null;
}

function show() {
  const node = nodeAt(selectedPosition());
  const current = node && inspection?.node === node.id && inspection.revision === state.view?.revision ? inspection : null;
  for (const element of byId("tabs", HTMLElement).children) element.ariaPressed = String(element.textContent === tab && node !== undefined);
  byId("written-at", HTMLElement).textContent = node ? `${node.file.replace(/^.*[\\/]/, "")}:${node.line}` : "";
  const wanted = JSON.stringify([tab, current?.node, tab === "Calls" ? current : current?.revision]);
  // A save from an editor must not take away what is being typed. Sending that then meets the conflict, and offers a way on.
  if (wanted === shown || (node && !current) || (unsentField() && shownFor === state.selection)) return;
  [shown, shownFor] = [wanted, state.selection];
  const focused = details.contains(document.activeElement) ? document.activeElement?.id : "";
  if (!node || !current) fill(details, ...help());
  else if (tab === "Edit") fill(details, ...formFor(node, current));
  else if (tab === "Calls") fill(details, ...callsOf(current));
  else fill(details, make("pre", {}, current.source));
  if (details.dataset.node !== node?.id) details.scrollTop = 0;
  details.dataset.node = node?.id ?? "";
  details.querySelector(".calls [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  if (focused) (document.getElementById(focused) ?? details).focus({ preventScroll: true });
}

async function inspect(/** @type {AbortSignal} */ signal) {
  const { selection, inputs } = state;
  inspection =
    selection && (await (await post("inspect", { inputs, node: selection.node, call: selection.call ?? 0, position: selection.position ?? 0 }, signal)).json());
  show();
}

export function startInspector() {
  details.tabIndex = -1;
  for (const name of tabs) {
    const choose = () => {
      tab = name;
      show();
    };
    byId("tabs", HTMLElement).append(button(name, choose));
  }
  watch(["selection", "structure"], latest(0, inspect, complain));
  watch(["inputs"], latest(80, inspect, complain)); // after the picture, which a moving slider is waiting for
  show();
}
