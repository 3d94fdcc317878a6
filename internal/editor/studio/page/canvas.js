// The pane of steps, as nested nodes.

import { button, byId, count, lazily } from "./dom.js";
import { draggable, dropTarget } from "./dragging.js";
import { inTurn, move, slotAt, slotAtEnd, slotIn } from "./editing.js";
import { editByKey } from "./keys.js";
import { h, render } from "./render.js";
import { chosenNode, isCurrent, lineage, nodeAt, nodeFor, state, update, watch } from "./state.js";

/** @import {Place} from "./dragging.js" */
/** @import {Description} from "./render.js" */
/** @import {Slot, StepNode, View} from "./types.js" */

const tree = byId("nodes", HTMLElement);
const glyphs = { tool: "●", set: "=", require: "✓", assert: "✓", steps: "", workflow: "", "": "?" };

/**
 * The nodes that the user has opened or closed, by key. Otherwise a block is open, and a sub-workflow closed.
 * @type {Map<string, boolean>}
 */
const opened = new Map();
/**
 * The latest view of the steps on show. It is an earlier one while the file is broken.
 * @type {View | null}
 */
let counted = null;

/** @param {StepNode} node */
const canOpen = (node) => node.kind === "steps" || node.part !== undefined;
/** @param {StepNode} node */
const isOpen = (node) => canOpen(node) && (opened.get(node.key) ?? node.kind === "steps");
/** @param {string | undefined} step */
const choose = (step) => step !== undefined && update({ selection: { step } });

/** @type {(node: StepNode, wanted: boolean) => void} */
function setOpen(node, wanted) {
  opened.set(node.key, wanted);
  choose(node.key);
}

/** @type {(node: StepNode, slotOf: (node: StepNode) => Slot) => Place} */
function placeBy({ key }, slotOf) {
  return () => {
    const node = nodeFor(key);
    return node && slotOf(node);
  };
}

/** @type {(owner: StepNode | undefined, arm: "steps" | "else", positions: number[]) => Description} */
function list(owner, arm, positions) {
  const hasArms = owner?.kind === "steps" && (owner.condition !== undefined || owner.else !== undefined);
  const place = owner ? placeBy(owner, (node) => slotIn(node, arm, 0)) : slotAtEnd;
  const chosen = lineage(chosenNode()).map((node) => node.position);
  const wanted = positions.findIndex((position) => chosen.includes(position));
  return h(
    "div",
    { key: arm, className: "list", role: "group" },
    hasArms && positions.length > 0 && h("span", { className: "arm" }, arm === "else" ? "otherwise" : "then"),
    positions.length === 0 &&
      h("div", { className: "vacancy", ...dropTarget(() => ({ place, mark: "inside" })) }, arm === "else" ? "otherwise nothing" : "drop a step here"),
    ...lazily({ name: `${owner?.key} ${arm}`, redraw: show, wanted }, positions, (position) => describe(/** @type {StepNode} */ (nodeAt(position)))),
  );
}

/** @type {(node: StepNode, tip: string) => Description} */
function head(node, tip) {
  const rules = Object.entries({ loop: node.loop, condition: node.condition && `if ${node.condition}`, frame: node.frame }).filter(([, text]) => text);
  // A block is best known by its loop or its condition.
  const [kind, rule] = (node.kind === "steps" && !node.description && rules.shift()) || [];
  const title = rule
    ? h("code", { className: `${kind} clipped` }, rule)
    : h(
        "span",
        { className: "title clipped" },
        h("span", { className: "clipped" }, node.kind === "steps" ? node.description || node.title : node.title),
        node.about && h("span", { className: "about clipped" }, node.about),
      );
  const glyph = canOpen(node)
    ? button(isOpen(node) ? "▾" : "▸", () => setOpen(node, !isOpen(node)), { className: "glyph", tabIndex: -1, ariaLabel: isOpen(node) ? "Close" : "Open" })
    : h("span", { className: "glyph", ariaHidden: "true" }, glyphs[node.kind]);
  const makesCalls = node.kind === "tool" || node.kind === "steps" || node.kind === "workflow";
  const counter = [node.isOptional && "optional", makesCalls && count(counted?.calls[node.position] ?? 0, "call")].filter(Boolean).join(" · ");
  const dropped = (/** @type {Place} */ place) =>
    inTurn(() => {
      const [now, to] = [nodeFor(node.key), place()];
      return now && to && move(now, to);
    });
  // The press chooses the step. It also writes the field that it leaves, and so the steps may have moved by the time of the release.
  return h(
    "div",
    { className: "head", title: tip, onpointerdown: () => choose(node.key), ...draggable(dropped) },
    glyph,
    title,
    h("span", { className: "count" }, counter),
    ...rules.map(([name, text]) => h("code", { className: `${name} rule clipped` }, text)),
  );
}

/** @type {(node: StepNode) => Description} */
function describe(node) {
  const chosen = chosenNode();
  const classes = Object.entries({
    "has-loop": node.loop !== undefined,
    "has-condition": node.condition !== undefined,
    "has-problem": counted?.problems.some((problem) => problem.isError && problem.step === node.key),
    "is-open": isOpen(node),
    "is-skipped": counted?.calls[node.position] === 0 && counted.runs[node.position] === 0,
  }).flatMap(([name, holds]) => (holds ? name : []));
  const tip = [node.title, node.about, node.loop, node.condition, node.frame, node.description].filter(Boolean);
  return h(
    "div",
    {
      key: node.key,
      className: `node kind-${node.kind} ${classes.join(" ")}`,
      role: "treeitem",
      ariaLabel: tip.join(", "),
      ariaSelected: String(node === chosen),
      ariaExpanded: canOpen(node) ? String(isOpen(node)) : null,
      tabIndex: node.position === (chosen?.position ?? 0) ? 0 : -1,
      attributes: { "data-id": node.id, "data-key": node.key },
      ...dropTarget((isUpperHalf) => ({ place: placeBy(node, (now) => slotAt(now, isUpperHalf ? 0 : 1)), mark: isUpperHalf ? "before" : "after" })),
    },
    head(node, tip.join("\n")),
    isOpen(node) && list(node, "steps", node.steps ?? []),
    isOpen(node) && node.kind === "steps" && !!(node.condition || node.else) && list(node, "else", node.else ?? []),
  );
}

function show() {
  if (isCurrent()) counted = state.view;
  const hadFocus = tree.contains(document.activeElement);
  tree.classList.toggle("is-stale", !isCurrent());
  render(tree, [list(undefined, "steps", state.structure?.steps ?? [])]);
  const chosen = tree.querySelector("[aria-selected=true]");
  // A step that moves to another list gets a new element.
  if (hadFocus && (chosen || !tree.contains(document.activeElement))) (chosen instanceof HTMLElement ? chosen : tree).focus({ preventScroll: true });
}

/** Opens the nodes around the chosen one, and scrolls to it. */
function reveal() {
  for (const node of lineage(chosenNode()).slice(1)) opened.set(node.key, true);
  show();
  tree.querySelector("[aria-selected=true] > .head")?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function browseByKey({ key, target }) {
  const keys = [...tree.querySelectorAll(".node")].map((element) => element.getAttribute("data-key") ?? "");
  const node = chosenNode();
  const index = keys.indexOf(node?.key ?? "");
  const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: keys.length - 1 }[key];
  if (next !== undefined) choose(keys[next]);
  else if (key === "Escape") update({ selection: null });
  else if (key === "Enter" && target instanceof HTMLElement && target.dataset.key) choose(target.dataset.key);
  else if (key === "ArrowRight" && node && canOpen(node)) setOpen(node, true);
  else if (key === "ArrowLeft" && node) void (isOpen(node) ? setOpen(node, false) : choose(nodeAt(node.parent)?.key));
  else return false;
  return true;
}

export function startCanvas() {
  tree.tabIndex = -1;
  tree.onkeydown = (event) => {
    if (editByKey(event) || browseByKey(event)) event.preventDefault();
  };
  Object.assign(
    tree,
    dropTarget(() => ({ place: slotAtEnd, mark: "end" })),
  );
  watch(["view"], show);
  watch(["selection"], reveal);
}
