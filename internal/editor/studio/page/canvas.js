// The pane of steps, as nested nodes.

import { button, byId, count, fill, lazily, make } from "./dom.js";
import { makeDraggable, makeTarget } from "./dragging.js";
import { move, slotAt, slotIn } from "./editing.js";
import { editByKey } from "./keys.js";
import { isCurrent, lineage, nodeAt, selectedPosition, state, update, watch } from "./state.js";

/** @import {StepNode} from "./types.js" */

const tree = byId("nodes", HTMLElement);
const glyphs = { tool: "●", set: "=", require: "✓", assert: "✓", steps: "", workflow: "", "": "?" };

/**
 * The nodes that the user has opened or closed, by id. Otherwise a block is open, and a sub-workflow closed.
 * @type {Map<string, boolean>}
 */
const opened = new Map();
/**
 * The nodes that are in the page, by position.
 * @type {Map<number, {element: HTMLElement, counter: HTMLElement}>}
 */
const shown = new Map();

/** @param {StepNode} node */
const canOpen = (node) => node.kind === "steps" || node.part !== undefined;
/** @param {StepNode} node */
const isOpen = (node) => canOpen(node) && (opened.get(node.id) ?? node.kind === "steps");

/** @type {(node: StepNode, wanted: boolean) => void} */
function setOpen(node, wanted) {
  opened.set(node.id, wanted);
  update({ selection: { node: node.id } });
  build();
}

/** @type {(owner: StepNode | undefined, arm: "steps" | "else", positions: number[]) => HTMLElement} */
function list(owner, arm, positions) {
  const hasArms = owner?.kind === "steps" && (owner.condition !== undefined || owner.else !== undefined);
  const vacancy = positions.length === 0 && make("div", { className: "vacancy" }, arm === "else" ? "otherwise nothing" : "drop a step here");
  if (vacancy) makeTarget(vacancy, () => ({ slot: slotIn(owner, arm, 0), shown: vacancy, mark: "drops-inside" }));
  const chosen = lineage(selectedPosition());
  const nodes = lazily(
    positions,
    nodeElement,
    positions.findIndex((position) => chosen.includes(position)),
  );
  const label = hasArms && !vacancy && make("span", { className: "arm" }, arm === "else" ? "otherwise" : "then");
  return make("div", { className: "list", role: "group" }, label, vacancy, ...nodes);
}

/** @type {(node: StepNode, counter: HTMLElement) => HTMLElement} */
function head(node, counter) {
  const rules = [
    node.loop && make("code", { className: "loop clipped" }, node.loop),
    node.condition && make("code", { className: "condition clipped" }, `if ${node.condition}`),
  ].filter((rule) => !!rule);
  const named = make(
    "span",
    { className: "title clipped" },
    make("span", { className: "clipped" }, node.kind === "steps" ? node.description || node.title : node.title),
    node.about && make("span", { className: "about clipped" }, node.about),
  );
  // A block is best known by its loop or its condition.
  const title = (node.kind === "steps" && !node.description && rules.shift()) || named;
  const toggle = () => setOpen(node, !isOpen(node));
  const glyph = canOpen(node)
    ? button(isOpen(node) ? "▾" : "▸", toggle, { className: "glyph", tabIndex: -1, ariaLabel: isOpen(node) ? "Close" : "Open" })
    : make("span", { className: "glyph", ariaHidden: "true" }, glyphs[node.kind]);
  for (const rule of rules) rule.classList.add("rule");
  const tip = [node.title, node.about, node.loop, node.condition, node.description].filter(Boolean).join("\n");
  return make("div", { className: "head", title: tip, onclick: () => update({ selection: { node: node.id } }) }, glyph, title, counter, ...rules);
}

/** @param {number} position */
function nodeElement(position) {
  const node = /** @type {StepNode} */ (nodeAt(position));
  const counter = make("span", { className: "count" });
  const top = head(node, counter);
  const element = make("div", { className: `node kind-${node.kind}`, role: "treeitem", ariaLabel: top.title.replaceAll("\n", ", ") }, top);
  element.dataset.id = node.id;
  element.classList.toggle("has-loop", node.loop !== undefined);
  element.classList.toggle("has-condition", node.condition !== undefined);
  element.classList.toggle("is-open", isOpen(node));
  if (canOpen(node)) element.ariaExpanded = String(isOpen(node));
  if (isOpen(node)) element.append(list(node, "steps", node.steps ?? []));
  if (isOpen(node) && node.kind === "steps" && (node.condition || node.else)) element.append(list(node, "else", node.else ?? []));
  makeDraggable(top, (slot) => move(node, slot));
  makeTarget(element, (isUpperHalf) => ({ slot: slotAt(node, isUpperHalf ? 0 : 1), shown: element, mark: isUpperHalf ? "drops-before" : "drops-after" }));
  shown.set(position, { element, counter });
  paintNode(position);
  return element;
}

/** @param {number} position */
function paintNode(position) {
  const [node, parts, view] = [nodeAt(position), shown.get(position), state.view];
  if (!node || !parts || !view || !isCurrent()) return;
  const [calls = 0, runs = 0] = [view.calls[position], view.runs[position]];
  const makesCalls = node.kind === "tool" || node.kind === "steps" || node.kind === "workflow";
  const text = [node.isOptional && "optional", makesCalls && count(calls, "call")].filter(Boolean).join(" · ");
  if (parts.counter.textContent !== text) parts.counter.textContent = text;
  parts.element.classList.toggle("is-skipped", calls === 0 && runs === 0);
  parts.element.classList.toggle(
    "has-problem",
    view.problems.some((problem) => problem.isError && problem.node === position),
  );
}

function paint() {
  tree.classList.toggle("is-stale", !isCurrent());
  for (const position of shown.keys()) paintNode(position);
}

/** @param {boolean} takesFocus */
function showSelection(takesFocus) {
  const chosen = selectedPosition();
  const first = state.structure?.steps[0];
  for (const [position, { element }] of shown) {
    element.ariaSelected = String(position === chosen);
    element.tabIndex = position === (shown.has(chosen) ? chosen : first) ? 0 : -1;
  }
  const element = shown.get(chosen)?.element;
  element?.firstElementChild?.scrollIntoView({ block: "nearest" });
  if (takesFocus) (element ?? tree).focus({ preventScroll: true });
}

function build() {
  const hadFocus = tree.contains(document.activeElement);
  shown.clear();
  fill(tree, list(undefined, "steps", state.structure?.steps ?? []));
  showSelection(hadFocus);
}

/** Opens the nodes round the chosen one, if that is not in the page yet. */
function reveal() {
  const chosen = selectedPosition();
  if (chosen < 0 || shown.has(chosen)) return showSelection(tree.contains(document.activeElement));
  for (const position of lineage(chosen).slice(1)) opened.set(nodeAt(position)?.id ?? "", true);
  build();
}

/** @param {KeyboardEvent} event */
function browseByKey({ key, target }) {
  const elements = [...tree.querySelectorAll(".node")].filter((element) => element instanceof HTMLElement);
  const node = nodeAt(selectedPosition());
  const index = elements.findIndex((element) => element.dataset.id === node?.id);
  const choose = (/** @type {string | undefined} */ id) => id !== undefined && update({ selection: { node: id } });
  const steps = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: elements.length - 1 }[key];
  if (steps !== undefined) choose(elements[steps]?.dataset.id);
  else if (key === "Escape") update({ selection: null });
  else if (key === "Enter" && target instanceof HTMLElement && target.dataset.id) choose(target.dataset.id);
  else if (key === "ArrowRight" && node && canOpen(node)) setOpen(node, true);
  else if (key === "ArrowLeft" && node) void (isOpen(node) ? setOpen(node, false) : choose(nodeAt(node.parent)?.id));
  else return false;
  return true;
}

export function startCanvas() {
  tree.tabIndex = -1;
  tree.onkeydown = (event) => {
    if (editByKey(event) || browseByKey(event)) event.preventDefault();
  };
  makeTarget(tree, () => ({
    slot: slotIn(undefined, "steps", state.structure?.steps.length ?? 0),
    shown: tree.firstElementChild ?? tree,
    mark: "drops-after",
  }));
  watch(["structure"], build);
  watch(["view"], paint);
  watch(["selection"], reveal);
}
