// The form of a step. A field is written to the file when it is left, or on Enter. Until then its text is a draft.

import { button, isChecked, singleClick, textOf, typing } from "./dom.js";
import { accept, draftOf, drop, fieldAt, isUnsent, keep } from "./drafts.js";
import { inTurn, remove } from "./editing.js";
import { say } from "./notice.js";
import { refresh } from "./refresh.js";
import { h } from "./render.js";
import { post } from "./server.js";
import { nodeFor, state } from "./state.js";

/** @import {Description} from "./render.js" */
/** @import {Field, Form, Operation, StepNode} from "./types.js" */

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

/** Whether each list or mapping has a row for each item. That is decided once, so that no row goes from under the user's hands. */
const isSpread = /** @type {Map<string, boolean>} */ (new Map());

/** @type {(id: string, offers: string[]) => Description} */
function offerList(id, offers) {
  return h("datalist", { key: `${id}-offers`, id: `${id}-offers` }, ...offers.map((value) => h("option", { value })));
}

/**
 * Returns the name of a field outside its form: names[1], for params, names and 1.
 * @param {string[]} path
 */
function labelOf(path) {
  const [name = "", ...inner] = path.length > 1 ? path.slice(1) : path;
  return name + inner.map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`)).join("");
}

class Rows {
  #form;
  /** The key that has the step's params. For a part or a shape, that is its name. */
  #paramsKey;

  /** @param {Form} form */
  constructor(form) {
    this.#form = form;
    this.#paramsKey = form.part || "params";
  }

  /** @param {string} key */
  #field(key) {
    return fieldAt(this.#form, [key]);
  }

  /** @param {string[]} path */
  #idOf(path) {
    return `field-${encodeURIComponent(JSON.stringify([this.#form.step, ...path]))}`;
  }

  /**
   * Makes a change that needs no typing, unless the file has changed in that field.
   * @param {(form: Form) => Operation} operationFor It gets the form as it is after the user's earlier edits, which may still be on their way.
   */
  #change = (operationFor) =>
    inTurn(async () => {
      const form = state.form?.step === this.#form.step ? state.form : this.#form;
      const operation = operationFor(form);
      const field = fieldAt(form, operation.do === "insert" ? operation.path.slice(0, -1) : operation.path);
      try {
        /** @type {{isWritten: boolean}} */
        const { isWritten } = await (await post("field", { step: form.step, was: field?.typed ?? null, ...operation })).json();
        if (!isWritten) say(`${operation.path.join(" ")} has changed on disk meanwhile, so nothing was written. Look at it, and make the change again.`);
      } finally {
        await refresh(); // which also puts a menu or a switch back after a refusal
      }
    });

  /** @type {(path: string[], label: string, controls: Description[], onRemove?: () => void) => Description} */
  #row = (path, label, controls, onRemove) => {
    const [id, action] = [this.#idOf(path), `Remove ${path.join(" ")}`];
    return h(
      "div",
      { key: id, className: path.length > 2 || (path.length > 1 && path[0] === "loop") ? "field inner" : "field" },
      h("label", { htmlFor: id }, label),
      ...controls,
      onRemove && button("×", singleClick(onRemove), { key: "remove", ariaLabel: action, title: action }),
    );
  };

  /**
   * @param {string[]} path
   * @param {{field: Field | undefined, text: string, offers?: string[] | undefined}} shown
   * @param {(text: string) => Operation} operationFor
   */
  #input(path, { field, text, offers = [] }, operationFor) {
    const id = this.#idOf(path);
    const draft = draftOf(id);
    const handlers = typing({
      type: (typed) => keep(id, { step: this.#form.step, label: labelOf(path), text: typed, was: field?.typed ?? null, operation: operationFor(typed) }),
      accept: (isEnter) => accept(id, isEnter),
      drop: () => drop(id),
    });
    const properties = { id, value: draft?.text ?? text, className: isUnsent(id) ? "is-draft" : "", ariaInvalid: String(!!draft?.problem), ...handlers };
    if (text.includes("\n") || draft?.text.includes("\n")) return [h("textarea", properties)];
    return offers.length === 0 ? [h("input", properties)] : [h("input", { ...properties, attributes: { list: `${id}-offers` } }), offerList(id, offers)];
  }

  /**
   * A key whose value is text. Left empty, it goes.
   * @type {(key: string, label: string) => Description}
   */
  text = (key, label) => {
    const field = this.#field(key);
    const shown = { field, text: field?.text ?? "", offers: key === "tool" || key === "workflow" ? this.#form.offers : [] };
    return this.#row(
      [key],
      label,
      this.#input([key], shown, (text) => (text.trim() === "" ? { do: "remove", path: [key] } : { do: "set", path: [key], value: text })),
    );
  };

  /**
   * Any value. A long list or mapping gets a row for each item.
   * @type {(path: string[], label: string, field: Field, onRemove: () => void) => Description[]}
   */
  #value = (path, label, field, onRemove) => {
    const [longest, id] = [34, this.#idOf(path)];
    if (!isSpread.has(id)) isSpread.set(id, field.typed.length > longest && !draftOf(id));
    if (!field.items || !isSpread.get(id)) {
      const offers = path[0] === this.#paramsKey && path.length === 2 && Object.hasOwn(this.#form.arguments, label) ? this.#form.arguments[label] : [];
      const input = this.#input(path, { field, text: field.typed, offers }, (typed) => ({ do: "set", path, typed }));
      return [this.#row(path, label, input, onRemove)];
    }
    const rows = field.items.flatMap((item, i) => {
      const inner = [...path, field.isList ? String(i) : item.key];
      return this.#value(inner, field.isList ? `[${i}]` : item.key, item, () => this.#change(() => ({ do: "remove", path: inner })));
    });
    const add = singleClick(() => this.#change((form) => ({ do: "insert", path: [...path, String(fieldAt(form, path)?.items?.length)], value: 0 })));
    return [this.#row(path, label, [h("span", {}, field.isList && button("+ item", add, { ariaLabel: `Add an item to ${label}` }))], onRemove), ...rows];
  };

  /** @type {(key: string) => Description[]} */
  #entries = (key) => {
    const removeEntry = (/** @type {string} */ name) =>
      this.#change((form) => {
        const isLast = fieldAt(form, [key])?.items?.every((item) => item.key === name);
        return { do: "remove", path: isLast && key !== "set" && key !== form.part ? [key] : [key, name] };
      });
    return (this.#field(key)?.items ?? []).flatMap((item) => this.#value([key, item.key], item.key, item, () => removeEntry(item.key)));
  };

  /**
   * The row that adds an entry to a mapping. It is written once it has both a name and a value.
   * @param {string} key
   */
  #newEntry(key) {
    const id = `new-${this.#idOf([key])}`;
    const { name = "", text = "" } = draftOf(id) ?? {};
    const type = (/** @type {string} */ name, /** @type {string} */ text) => {
      const [step, label] = [this.#form.step, name.trim()];
      if (name === "" && text === "") return drop(id);
      keep(id, { step, label, name, text, was: null, operation: label === "" || text === "" ? null : { do: "set", path: [key, label], typed: text } });
    };
    const handlers = (/** @type {(typed: string) => void} */ type) => {
      const usual = typing({ type, accept: (isEnter) => accept(id, isEnter), drop: () => drop(id) });
      const staysInRow = (/** @type {FocusEvent} */ { relatedTarget: to }) => to instanceof Element && to.parentElement?.id === id;
      return { ...usual, onblur: (/** @type {FocusEvent} */ event) => staysInRow(event) || usual.onblur() };
    };
    const taken = (this.#field(key)?.items ?? []).map((item) => item.key);
    const className = draftOf(id) ? "is-draft" : "";
    return h(
      "div",
      { key: id, id, className: "field" },
      h("input", {
        ...handlers((typed) => type(typed, text)),
        className,
        value: name,
        placeholder: "+ name",
        ariaLabel: `Name of a new entry of ${key}`,
        attributes: { list: `${id}-offers` },
      }),
      h("input", {
        ...handlers((typed) => type(name, typed)),
        className,
        value: text,
        placeholder: "value",
        ariaLabel: `Value of a new entry of ${key}`,
      }),
      offerList(id, key === this.#paramsKey ? Object.keys(this.#form.arguments).filter((other) => !taken.includes(other)) : []),
    );
  }

  /** @type {(key: string, heading: string) => Description[]} */
  map = (key, heading) => {
    const isOneFormula = !!this.#field(key)?.text && this.#field(key)?.typed !== "null";
    return [h("h3", { key }, heading), ...(isOneFormula ? [this.optionalValue(key)] : [...this.#entries(key), this.#newEntry(key)])];
  };

  /**
   * A key that takes any value. Left empty, it goes.
   * @type {(key: string) => Description}
   */
  optionalValue = (key) => {
    const [field, path] = [this.#field(key), [key]];
    const input = this.#input(path, { field, text: field?.typed ?? "" }, (typed) =>
      typed.trim() === "" ? { do: "remove", path } : { do: "set", path, typed },
    );
    return this.#row(path, key, input);
  };

  loop() {
    const loop = this.#field("loop");
    const onchange = (/** @type {Event} */ event) => {
      if (textOf(event) === "none") return this.#change(() => ({ do: "remove", path: ["loop"] }));
      const fresh = loops[/** @type {keyof typeof loops} */ (textOf(event))];
      const stays = (/** @type {Field} */ { key }) => key === "group" || key === "index" || (key === "variable" && key in fresh);
      this.#change((form) => {
        const kept = (fieldAt(form, ["loop"])?.items ?? []).filter(stays).map((item) => [item.key, item.text]);
        return { do: "set", path: ["loop"], value: { ...fresh, ...Object.fromEntries(kept) } };
      });
    };
    // In a closed menu, each arrow key would write another loop.
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (!event.key.startsWith("Arrow") || !(event.target instanceof HTMLSelectElement)) return;
      event.preventDefault();
      event.target.showPicker();
    };
    const value = loop?.items?.find((item) => item.key in loops)?.key ?? "none";
    const options = ["none", ...Object.keys(loops)].map((name) => h("option", {}, name));
    return [this.#row(["loop"], "loop", [h("select", { id: this.#idOf(["loop"]), value, onchange, onkeydown }, ...options)]), ...this.#entries("loop")];
  }

  optional() {
    const [field, path] = [this.#field("optional"), ["optional"]];
    const onchange = (/** @type {Event} */ event) => {
      const isOn = isChecked(event);
      this.#change(() => (isOn ? { do: "set", path, value: true } : { do: "remove", path }));
    };
    return this.#row(path, "optional", [h("input", { id: this.#idOf(path), type: "checkbox", role: "switch", checked: field?.typed === "true", onchange })]);
  }

  tags() {
    const [field, path] = [this.#field("tags"), ["tags"]];
    const text = field?.items?.map((tag) => tag.text).join(", ") ?? field?.text ?? "";
    const input = this.#input(path, { field, text }, (typed) => {
      const value = typed.split(",").flatMap((word) => word.trim() || []);
      return value.length > 0 ? { do: "set", path, value } : { do: "remove", path };
    });
    return this.#row(path, "tags", input);
  }
}

let shownStep = "";

/** @param {Form} form */
export function formRows(form) {
  if (form.step !== shownStep) isSpread.clear();
  shownStep = form.step;
  const rows = new Rows(form);
  const { texts, maps } = form.part ? { texts: {}, maps: {} } : kinds[form.kind];
  const hasKey = (/** @type {string} */ key) => fieldAt(form, [key]) !== undefined;
  const takesFrame = form.isEdition2 && ["tool", "steps", "workflow"].includes(form.kind);
  const deleteStep = () =>
    inTurn(() => {
      const node = nodeFor(form.step);
      return node && remove(node);
    });
  return [
    ...Object.entries(texts).map(([key, label]) => rows.text(key, label)),
    ...(form.part ? rows.map(form.part, form.part) : []),
    ...(takesFrame ? [h("h3", { key: "frame" }, "Frame"), rows.optionalValue("at"), rows.optionalValue("rotate"), rows.text("prefix", "prefix")] : []),
    form.isEdition2 && h("h3", { key: "when" }, "When"),
    rows.text("condition", "condition"),
    ...(form.isEdition2 && !hasKey("loop") ? rows.map("for", "For each") : rows.loop()),
    ...Object.entries({ ...maps, let: "Let" }).flatMap(([key, heading]) => rows.map(key, heading)),
    h("h3", { key: "about" }, "About"),
    rows.text("description", "description"),
    rows.text("id", "id"),
    rows.optional(),
    rows.tags(),
    h("p", { key: "delete", className: "hint" }, button("Delete this step", singleClick(deleteStep), { className: "" })),
  ];
}
