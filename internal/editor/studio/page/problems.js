// The pane of problems: those at the present inputs, and those that other inputs show.

import { button, byId, fill, lazily, make } from "./dom.js";
import { isCurrent, nodeAt, state, update, watch } from "./state.js";

/** @import {Problem} from "./types.js" */

const list = byId("problem-list", HTMLElement);
let shown = "";

/** @param {Problem} problem */
function choose({ key, node, objects, inputs }) {
  update({
    selection: { node: (isCurrent() && nodeAt(node)?.id) || "", problem: key, ...(objects && { objects }) },
    ...(inputs && { inputs, upTo: null }),
  });
}

/** @param {Problem} problem */
function row(problem) {
  const isChosen = state.selection?.problem === problem.key;
  const element = button("", () => choose(problem), { className: "problem", ariaPressed: String(isChosen), title: problem.rule });
  element.dataset.key = problem.key;
  element.classList.toggle("is-error", problem.isError);
  element.classList.toggle("is-elsewhere", problem.inputs !== undefined);
  const lines = [problem.inputs && `with ${problem.with || "the starting inputs"}`, ...(isChosen || !problem.inputs ? problem.notes : [])];
  fill(
    element,
    make("span", {}, problem.text),
    make("span", { className: "soft" }, problem.place),
    ...lines.map((line) => line && make("span", { className: "more" }, line)),
  );
  return make("li", {}, element);
}

function show() {
  // The view's own come at once, and lint's a little later. One that shows here takes the place of the same from the sweep.
  const byKey = new Map([...(state.elsewhere ?? []), ...state.here, ...(state.view?.problems ?? [])].map((problem) => [problem.key, problem]));
  const problems = [...byKey.values()].sort((a, b) => Number(!b.inputs) - Number(!a.inputs) || Number(b.isError) - Number(a.isError));
  const here = problems.filter((problem) => !problem.inputs).length;
  const tally = [
    here > 0 && `${here} here`,
    problems.length > here && `${problems.length - here} at other inputs`,
    state.elsewhere === null && "trying other inputs…",
  ];
  byId("tally", HTMLElement).textContent = tally.filter(Boolean).join(" · ");
  const wanted = JSON.stringify([problems, state.selection?.problem, state.elsewhere === null]);
  if (wanted === shown) return;
  shown = wanted;
  const hadFocus = list.contains(document.activeElement);
  const chosen = problems.findIndex((problem) => problem.key === state.selection?.problem);
  const none =
    problems.length === 0 && state.elsewhere !== null && make("li", { className: "soft" }, "None here, and none at the other inputs that were tried.");
  fill(list, none, ...lazily(problems, row, chosen));
  const element = list.querySelector("[aria-pressed=true]");
  element?.scrollIntoView({ block: "nearest" });
  if (hadFocus && element instanceof HTMLElement) element.focus();
}

export function startProblems() {
  watch(["view", "here", "elsewhere", "selection"], show);
}
