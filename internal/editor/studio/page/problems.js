// The pane of problems: those at the present inputs, and those that other inputs show.

import { byId, lazily } from "./dom.js";
import { h, render } from "./render.js";
import { state, update, watch } from "./state.js";

/** @import {Problem} from "./types.js" */

const list = byId("problem-list", HTMLElement);

/** @param {Problem} problem */
function choose({ key, step, objects, inputs }) {
  update({
    selection: { step, problem: key, ...(objects && { objects }) },
    ...(inputs && { inputs, upTo: null }),
  });
}

/** @param {Problem} problem */
function row(problem) {
  const isChosen = state.selection?.problem === problem.key;
  const className = ["problem", problem.isError && "is-error", problem.inputs && "is-elsewhere"].filter(Boolean).join(" ");
  const lines = [problem.inputs && `with ${problem.with || "the starting inputs"}`, ...(isChosen || !problem.inputs ? problem.notes : [])];
  return h(
    "li",
    { key: problem.key },
    h(
      "button",
      { type: "button", className, ariaPressed: String(isChosen), title: problem.rule, onclick: () => choose(problem) },
      h("span", {}, problem.text),
      h("span", { className: "soft" }, problem.place),
      ...lines.map((line) => line && h("span", { className: "more" }, line)),
    ),
  );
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
  const wanted = problems.findIndex((problem) => problem.key === state.selection?.problem);
  const none = problems.length === 0 && state.elsewhere !== null && h("li", { className: "soft" }, "None here, and none at the other inputs that were tried.");
  render(list, [none, ...lazily({ name: "problems", redraw: show, wanted }, problems, row)]);
  if (list.contains(document.activeElement)) list.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" }); // it moves up once it shows here
}

export function startProblems() {
  watch(["view", "here", "elsewhere", "selection"], show);
}
