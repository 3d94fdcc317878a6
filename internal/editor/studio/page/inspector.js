// The pane of the chosen step: its form, its calls and its source.

import { callRows } from "./calls.js";
import { button, byId } from "./dom.js";
import { startDrafts } from "./drafts.js";
import { formRows } from "./form.js";
import { complain } from "./notice.js";
import { h, render } from "./render.js";
import { latest, post } from "./server.js";
import { nodeFor, state, watch } from "./state.js";

/** @import {Form, StepCalls} from "./types.js" */

const details = byId("details", HTMLElement);
const tabs = ["Edit", "Calls", "Source"];
let tab = "Edit";
/**
 * It is null if the files cannot be expanded, and undefined until the first answer.
 * @type {StepCalls | null | undefined}
 */
let calls;

function help() {
  /** @type {(keys: string, effect: string) => import("./render.js").Description} */
  const line = (keys, effect) => h("p", { className: "hint" }, h("kbd", {}, keys), ` ${effect}`);
  return [
    h("p", {}, "Choose a step, or an object of the model."),
    line("↑ ↓ ← →", "walk through the steps"),
    line("Alt ↑ ↓", "or dragging moves a step"),
    line("Alt → ←", "move it into the block above, and out"),
    line("F6", "goes to the next pane"),
    line("Delete", "deletes the step"),
    h("p", { className: "hint" }, "Each edit is saved to the file at once."),
  ];
}

/** @param {Form} form */
function content(form) {
  if (tab === "Edit") return formRows(form);
  if (tab === "Source") return [h("pre", {}, form.source)];
  if (calls === null) return [h("p", { className: "hint" }, "There are no calls while the file has an error.")];
  return calls?.step === form.step ? callRows(calls, state.selection?.subject ?? "", show) : [];
}

function show() {
  const { form } = state;
  const node = nodeFor(form?.step);
  const choose = (/** @type {string} */ name) => () => {
    [tab, calls] = [name, undefined];
    show();
    loadCalls();
  };
  render(
    byId("tabs", HTMLElement),
    tabs.map((name) => button(name, choose(name), { ariaPressed: String(name === tab && node !== undefined) })),
  );
  byId("written-at", HTMLElement).textContent = node ? `${node.file.replace(/^.*[\\/]/, "")}:${node.line}` : "";
  const page = form && node ? `${tab} ${node.key}` : "help";
  render(details, [h("div", { key: page }, ...(form && node ? content(form) : help()))]);
  if (details.dataset.page !== page) details.scrollTop = 0;
  Object.assign(details.dataset, { page, node: node?.id ?? "" });
}

async function fetchCalls(/** @type {AbortSignal} */ signal) {
  if (tab !== "Calls" || !state.selection) return;
  const { step, subject = "", number = 0, position = 0 } = state.selection;
  const chosen = calls?.chosen?.number;
  calls = await (await post("calls", { inputs: state.inputs, step, subject, number, position }, signal)).json();
  show();
  const row = details.querySelector(".calls [aria-pressed=true]");
  if (row instanceof HTMLElement && calls?.chosen?.number !== chosen) row.closest(".calls")?.scrollTo({ top: row.offsetTop - row.offsetHeight });
}

const loadCalls = latest(80, fetchCalls, complain); // after the picture, which a moving slider is waiting for

export function startInspector() {
  startDrafts(show);
  watch(["form", "view"], show);
  watch(["selection", "view"], loadCalls);
  show();
}
