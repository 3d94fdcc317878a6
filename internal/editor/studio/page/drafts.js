// What the user has typed into a step's form, and the file does not have yet. A draft belongs to a step and a field, and not to an
// element, so it outlasts any save, error or change of choice. It ends only when it is written, or the user drops it.

import { button, byId } from "./dom.js";
import { inTurn } from "./editing.js";
import { reasonFor } from "./notice.js";
import { refresh } from "./refresh.js";
import { h, render } from "./render.js";
import { post } from "./server.js";
import { nodeFor, state, watch } from "./state.js";

/** @import {Field, Form, Operation} from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} step The key of the step whose form has the field.
 * @property {string} label What the user knows the field as.
 * @property {string} text
 * @property {string} [name] That of a new entry, whose value is the text.
 * @property {string | null} was What the file had when the user began to type, or null if it had nothing.
 * @property {Operation | null} operation What writes the text. It is null while a new entry lacks its name or its value.
 * @property {string} [problem] Why the last attempt has not written it. It then waits for the user.
 * @property {string | null} [now] What the file has instead, if that was the problem.
 */

/** @type {Map<string, Draft>} */
const drafts = new Map();
/** The drafts that are on their way to the file. */
const sending = new WeakSet();
/** How many new entries have been sent. */
let entries = 0;
let redrawForm = () => {};

const fieldIsGone = "the file no longer has it";

/** @type {(form: Form, path: string[]) => Field | undefined} */
export function fieldAt(form, path) {
  /** @type {Field | undefined} */
  let field = { key: "", text: "", typed: "", items: form.fields };
  for (const key of path) field = field?.isList ? field.items?.[Number(key)] : field?.items?.find((item) => item.key === key);
  return field;
}

/** @param {string} id Tells a field from those of all other steps. */
export function draftOf(id) {
  return drafts.get(id);
}

/**
 * Reports whether a field has text that the user has not sent yet.
 * @param {string} id
 */
export function isUnsent(id) {
  const draft = drafts.get(id);
  return draft !== undefined && !sending.has(draft);
}

/**
 * Starts a draft, or gives it new text.
 * @type {(id: string, draft: Draft) => void}
 */
export function keep(id, draft) {
  const earlier = drafts.get(id);
  drafts.set(id, earlier ? { ...draft, was: earlier.was } : draft);
  show();
}

/**
 * Drops what the user has not sent yet.
 * @param {string} id
 */
export function drop(id) {
  if (isUnsent(id)) drafts.delete(id);
  show();
}

/**
 * Writes a draft. If the same field has changed in the file, the user has to choose.
 * @param {string} id
 */
function write(id) {
  const asked = drafts.get(id);
  if (!asked?.operation || sending.has(asked)) return;
  sending.add(asked);
  asked.problem = "";
  show();
  inTurn(async () => {
    const { was } = drafts.get(id) ?? asked; // an earlier write of this field may have changed it
    const hold = (/** @type {Partial<Draft>} */ why) => drafts.set(id, Object.assign(drafts.get(id) ?? asked, why));
    try {
      /** @type {{isWritten: boolean, now: string | null}} */
      const { isWritten, now } = await (await post("field", { step: asked.step, was, ...asked.operation })).json();
      await refresh();
      if (!isWritten) hold({ problem: now === null ? fieldIsGone : `the file ${was === null ? "already" : "now"} has ${now} there`, now });
      else if (drafts.get(id) === asked) drafts.delete(id);
      else amend(id, { was: now }); // the user has typed on
    } catch (error) {
      hold({ problem: reasonFor(error) });
    }
    sending.delete(asked);
    show();
  });
}

/** @type {(id: string, changes: Partial<Draft>) => void} */
function amend(id, changes) {
  Object.assign(drafts.get(id) ?? {}, changes);
}

/**
 * Writes a draft as its field is left, or on Enter. One that has met a problem waits for Enter, since the user may be leaving to drop it.
 * @type {(id: string, isEnter: boolean) => void}
 */
export function accept(id, isEnter) {
  const draft = drafts.get(id);
  if (!draft?.operation || (draft.problem && !isEnter)) return;
  if (draft.name === undefined) return write(id);
  // The row for new entries is emptied at once, for the next one.
  const own = `${id} ${++entries}`;
  drafts.delete(id);
  delete draft.name;
  drafts.set(own, draft);
  write(own);
}

/** @type {(id: string, draft: Draft) => import("./render.js").Description} */
function heldRow(id, { step, label, text, problem, now, operation }) {
  const apply = () => {
    if (now !== undefined) amend(id, { was: now });
    write(id);
  };
  const node = nodeFor(step);
  return h(
    "div",
    { key: id, className: "held" },
    h(
      "p",
      {},
      h("b", {}, node ? `${label} of ${node.about ?? node.title}` : label),
      ": you have typed ",
      h("code", {}, text || "nothing"),
      `, but ${problem || "its step is gone, or is in a file that cannot be read"}.`,
    ),
    node && operation && button("Apply it now", apply, { className: "" }),
    button("Drop it", () => drop(id), { className: "" }),
  );
}

function show() {
  redrawForm();
  showHeld();
}

function showHeld() {
  render(
    byId("held", HTMLElement),
    [...drafts].map(([id, draft]) => (!!draft.problem || (isUnsent(id) && !nodeFor(draft.step))) && heldRow(id, draft)),
  );
}

/** Holds the text whose field an editor has taken out of the chosen step, since the form no longer shows it. */
function holdOrphans() {
  for (const [id, { step, was, operation }] of drafts) {
    const isOrphan = state.form?.step === step && was !== null && operation && !fieldAt(state.form, operation.path);
    if (isOrphan && isUnsent(id)) amend(id, { problem: fieldIsGone, now: null });
  }
  showHeld();
}

/** @param {() => void} redraw Shows the form again. */
export function startDrafts(redraw) {
  redrawForm = redraw;
  watch(["structure", "form"], holdOrphans);
  // A press on another step replaces the form before the browser has left its field.
  watch(["selection"], () => {
    for (const [id, draft] of [...drafts]) if (draft.step !== state.selection?.step) accept(id, false);
  });
  addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());
}
