// Keeping the state in step with the inputs and the files.

import { complain } from "./notice.js";
import { fetchView, latest, listen, post } from "./server.js";
import { state, update, watch } from "./state.js";

/** @import {Form, Inputs, Problem, Structure} from "./types.js" */

/** A view that takes longer than this, in milliseconds, gives way to a newer one. A quicker one is shown first, so that a moving slider gives a moving picture. */
const patience = 150;

/** @type {{controller: AbortController, since: number} | null} */
let running = null;
let isDue = false;
let hasInputs = false;
/** @type {(() => void)[]} */
let waiting = [];

/**
 * Asks for a new view.
 * @returns {Promise<void>} Settles once a view is shown, with its form, that was asked for after this call.
 */
export function refresh() {
  isDue = true;
  if (!running) void run();
  else if (performance.now() - running.since > patience) running.controller.abort();
  return new Promise((resolve) => waiting.push(resolve));
}

async function run() {
  while (isDue) {
    isDue = false;
    running = { controller: new AbortController(), since: performance.now() };
    const { signal } = running.controller;
    await show(signal).catch((error) => signal.aborted || complain(error));
  }
  running = null;
  for (const resolve of waiting) resolve();
  waiting = [];
}

/** @param {Structure} structure */
function index(structure) {
  structure.byKey = new Map(structure.nodes.map((node, position) => [node.key, Object.assign(node, { position })]));
}

/** The latest request for a form. An answer to an earlier one is dropped. */
let formRequest = Promise.resolve();

/** @returns {Promise<void>} Settles once a form is shown that was asked for by this call or a later one. */
function loadForm() {
  const step = state.selection?.step;
  /** @type {Promise<Form | null>} */
  const answer = step ? post("form", { step }).then((response) => response.json()) : Promise.resolve(null);
  /** @type {Promise<void>} */
  const request = answer.then((form) => (request === formRequest ? update({ form }) : formRequest), complain);
  formRequest = request;
  return request;
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const view = await fetchView({ inputs: hasInputs ? state.inputs : null, revision: state.revision, upTo: state.upTo }, signal);
  const isNew = view.revision !== state.view?.revision;
  if (!hasInputs) state.inputs = view.start;
  hasInputs = true;
  view.values ??= state.view?.values ?? {}; // like the model, they outlast a file that is broken for a moment
  if (view.structure) index(view.structure);
  update({
    view,
    model: view.model ?? state.model,
    ...(view.structure && { structure: view.structure, revision: view.revision }),
    ...(isNew && { here: [], elsewhere: null }),
  });
  if (isNew) {
    lintHere();
    sweep();
  }
  if (view.structure) await loadForm();
}

/**
 * @param {Inputs | null} inputs
 * @param {AbortSignal} signal
 * @returns {Promise<Problem[] | null>} null if the files have changed meanwhile.
 */
async function lint(inputs, signal) {
  /** @type {{revision: string, problems: Problem[]}} */
  const answer = await (await post("problems", { inputs }, signal)).json();
  return answer.revision === state.view?.revision ? answer.problems : null;
}

const lintHere = latest(200, async (signal) => update({ here: (await lint(state.inputs, signal)) ?? [] }), complain);
const sweep = latest(300, async (signal) => update({ elsewhere: await lint(null, signal) }), complain);

/** @param {Inputs | null} inputs Those of the address, if it has any. */
export function startRefreshing(inputs) {
  hasInputs = inputs !== null;
  if (inputs) update({ inputs });
  watch(["inputs", "upTo"], refresh);
  watch(["inputs"], lintHere);
  watch(["selection"], loadForm);
  listen(refresh);
}
