// The form of a step. A field is written to the file when it is left, or on Enter.

import { button, make } from "./dom.js";
import { edit, inTurn, remove } from "./editing.js";
import { say } from "./notice.js";
import { state } from "./state.js";

/** @import {Field, Inspection, Operation, StepNode} from "./types.js" */

/**
 * For each kind of step: the keys that are text, with their labels, and those that hold names with values.
 * @type {Record<StepNode["kind"], {texts: Record<string, string>, maps: Record<string, string>}>}
 */
const kinds = {
  tool: { texts: { tool: "tool" }, maps: { params: "Arguments" } },
  workflow: { texts: { workflow: "file" }, maps: { params: "Parameters", outputs: "Outputs" } },
  steps: { texts: {}, maps: {} },
  set: { texts: {}, maps: { set: "State" } },
  require: { texts: { require: "require", message: "message" }, maps: {} },
  assert: { texts: { assert: "assert", message: "message" }, maps: {} },
  "": { texts: { tool: "tool" }, maps: {} },
};

/** What a loop starts with when it is given each of its forms. */
const loops = {
  range: { variable: "i", range: "1..3" },
  ranges: { variables: ["i", "j"], ranges: ["1..2", "1..2"] },
  values: { variable: "item", values: [1, 2] },
  while: { while: "false" },
};

/**
 * A button that ignores the second half of a double click, which would remove what has moved up into its place.
 * @type {(act: () => void, label: string, properties: Partial<HTMLButtonElement>) => HTMLButtonElement}
 */
function remover(act, label, properties) {
  return Object.assign(button(label, act, properties), { onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || act() });
}

class Form {
  #node;
  #inspection;

  /**
   * @param {StepNode} node
   * @param {Inspection} inspection
   */
  constructor(node, inspection) {
    this.#node = node;
    this.#inspection = inspection;
  }

  /** @param {string} key */
  #field(key) {
    return this.#inspection.form.items?.find((item) => item.key === key);
  }

  /**
   * The form is that of one revision, and goes on only to those that its own edits make.
   * @param {Omit<Operation, "to">} operation Its path starts at the step.
   */
  #send(operation) {
    const typed = this.#typed;
    inTurn(async () => {
      const node = this.#node;
      const revision = await edit(node.file, { ...operation, path: [...node.path, ...operation.path] }, { subject: node });
      if (revision === "") typed?.takeBack();
      this.#node = state.structure?.nodes.find((other) => other.id === node.id && other.revision === revision) ?? node;
    });
  }

  /** @type {{takeBack: () => void} | null} The field whose change is being sent. */
  #typed = null;

  /** @type {(path: string[], label: string, control: HTMLElement, removed?: string[]) => HTMLElement} */
  #row = (path, label, control, removed) => {
    control.id = `field-${encodeURIComponent(path.join("/"))}`;
    const action = `Remove ${path.join(" ")}`;
    const cross = removed && remover(() => this.#send({ do: "remove", path: removed }), "×", { id: `remove-${control.id}`, ariaLabel: action, title: action });
    return make(
      "div",
      { className: path.length > 2 ? "field inner" : "field" },
      make("label", { className: "clipped", htmlFor: control.id, title: label }, label),
      control,
      cross,
    );
  };

  /** @type {(text: string, changed: (text: string) => void, offers?: string[]) => HTMLInputElement | HTMLTextAreaElement} */
  #input = (text, changed, offers = []) => {
    const input = make(text.includes("\n") ? "textarea" : "input", { defaultValue: text, spellcheck: false, autocomplete: "off" });
    input.onchange = () => {
      const before = input.defaultValue;
      input.defaultValue = input.value;
      this.#typed = { takeBack: () => Object.assign(input, { defaultValue: before, value: before }) };
      changed(input.value);
      this.#typed = null;
    };
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.value = input.defaultValue;
    };
    if (offers.length > 0) {
      const list = make("datalist", { id: `offers-${this.lists.length}` }, ...offers.map((value) => make("option", { value })));
      this.lists.push(list);
      input.setAttribute("list", list.id);
    }
    return input;
  };
  /** @type {HTMLDataListElement[]} */
  lists = [];

  /**
   * A key whose value is text. Left empty, it goes.
   * @type {(key: string, label: string) => HTMLElement}
   */
  text = (key, label) => {
    const offers = { tool: state.structure?.tools, workflow: this.#node.id.includes(">") ? [] : state.structure?.parts }[key];
    const changed = (/** @type {string} */ text) => this.#send(text.trim() === "" ? { do: "remove", path: [key] } : { do: "set", path: [key], value: text });
    return this.#row([key], label, this.#input(this.#field(key)?.text ?? "", changed, offers));
  };

  /**
   * Any value. A list or mapping of formulas, or a long one, gets a row for each item.
   * @type {(path: string[], label: string, field: Field, removed: string[]) => HTMLElement[]}
   */
  #value = (path, label, field, removed) => {
    const longest = 34;
    const offers = path[0] === "params" && path.length === 2 && Object.hasOwn(this.#inspection.arguments, label) ? this.#inspection.arguments[label] : [];
    if (!field.items || field.typed.length <= longest) {
      return [
        this.#row(
          path,
          label,
          this.#input(field.typed, (typed) => this.#send({ do: "set", path, typed }), offers),
          removed,
        ),
      ];
    }
    const rows = field.items.flatMap((item, i) => {
      const inner = [...path, field.isList ? String(i) : item.key];
      return this.#value(inner, field.isList ? `[${i}]` : item.key, item, inner);
    });
    const add = () => this.#send({ do: "insert", path: [...path, String(field.items?.length)], value: 0 });
    return [this.#row(path, label, make("span", {}, field.isList && button("+ item", add, { ariaLabel: `Add an item to ${label}` })), removed), ...rows];
  };

  /** @type {(key: string) => HTMLElement[]} */
  #entries = (key) => {
    const items = this.#field(key)?.items ?? [];
    return items.flatMap((item) => this.#value([key, item.key], item.key, item, items.length === 1 && key !== "set" ? [key] : [key, item.key]));
  };

  /**
   * A mapping of names to values, with a row to add one.
   * @type {(key: string, heading: string) => HTMLElement[]}
   */
  map = (key, heading) => {
    const taken = (this.#field(key)?.items ?? []).map((item) => item.key);
    const add = () => {
      const fresh = name.value.trim();
      if (taken.includes(fresh)) say(`${fresh} is there already; change it in its own field`);
      else if (fresh !== "" && value.value !== "") this.#send({ do: "set", path: [key, fresh], typed: value.value });
    };
    const name = this.#input("", add, key === "params" ? Object.keys(this.#inspection.arguments).filter((other) => !taken.includes(other)) : []);
    const value = this.#input("", add);
    Object.assign(name, { id: `new-name-${key}`, placeholder: "+ name", ariaLabel: `Name of a new entry of ${key}` });
    Object.assign(value, { id: `new-value-${key}`, placeholder: "value", ariaLabel: `Value of a new entry of ${key}` });
    return [make("h3", {}, heading), ...this.#entries(key), make("div", { className: "field" }, name, value)];
  };

  loop() {
    const form = this.#field("loop")?.items?.find((item) => item.key in loops)?.key ?? "none";
    const menu = make("select", {}, ...["none", ...Object.keys(loops)].map((value) => make("option", { selected: value === form }, value)));
    menu.onchange = () => {
      if (menu.value === "none") return this.#send({ do: "remove", path: ["loop"] });
      const fresh = loops[/** @type {keyof typeof loops} */ (menu.value)];
      const stays = (/** @type {Field} */ { key }) => key === "group" || key === "index" || (key === "variable" && key in fresh);
      const kept = (this.#field("loop")?.items ?? []).filter(stays).map((item) => [item.key, item.text]);
      this.#send({ do: "set", path: ["loop"], value: { ...fresh, ...Object.fromEntries(kept) } });
    };
    // In a closed menu, each arrow key would write another loop.
    menu.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      menu.showPicker();
    };
    return [this.#row(["loop"], "loop", menu), ...this.#entries("loop").map((row) => Object.assign(row, { className: "field inner" }))];
  }

  optional() {
    const box = make("input", { type: "checkbox", role: "switch", checked: this.#field("optional")?.typed === "true" });
    box.onchange = () => this.#send(box.checked ? { do: "set", path: ["optional"], value: true } : { do: "remove", path: ["optional"] });
    const tags = this.#input(
      this.#field("tags")
        ?.items?.map((tag) => tag.text)
        .join(", ") ??
        this.#field("tags")?.text ??
        "",
      (text) => {
        const words = text
          .split(",")
          .map((word) => word.trim())
          .filter(Boolean);
        this.#send(words.length > 0 ? { do: "set", path: ["tags"], value: words } : { do: "remove", path: ["tags"] });
      },
    );
    return [this.#row(["optional"], "optional", box), this.#row(["tags"], "tags", tags)];
  }
}

/** @type {(node: StepNode, inspection: Inspection) => HTMLElement[]} */
export function formFor(node, inspection) {
  const form = new Form(node, inspection);
  const { texts, maps } = kinds[node.kind];
  const rows = [
    ...Object.entries(texts).map(([key, label]) => form.text(key, label)),
    form.text("condition", "condition"),
    ...form.loop(),
    ...Object.entries({ ...maps, let: "Let" }).flatMap(([key, heading]) => form.map(key, heading)),
    make("h3", {}, "About"),
    form.text("description", "description"),
    form.text("id", "id"),
    ...form.optional(),
    make(
      "p",
      { className: "hint" },
      remover(() => inTurn(() => remove(node)), "Delete this step", { className: "" }),
    ),
  ];
  return [...rows, ...form.lists];
}
