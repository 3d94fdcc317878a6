// A pane describes what it should show, and render brings the page to that state. An element that is still wanted stays the same
// element, so it keeps the focus, the selected text, a press that is under way, and whether it is open.
//
//   render(list, items.map((item) => h("li", { key: item.name }, item.title)));
//
// Text only ever becomes a text node or an attribute, and never markup.

/**
 * @typedef {object} Extras
 * @property {string} [key] Tells an element from its siblings. Without one, it is known by its tag and its position.
 * @property {Record<string, string>} [attributes] For those that have no property.
 * @property {string} [cssText] Its style, which the page's security policy does not allow as an attribute.
 * @property {(element: HTMLElement) => void} [onmount] Called once, when the element is made.
 */
/** @typedef {{tag: string, properties: Extras, children: Child[]}} Description */
/** @typedef {Description | string | null | undefined | false} Child Those that are absent, false or empty show nothing. */

/**
 * What each node was last made to show.
 * @type {WeakMap<Node, {identity: string, properties: Extras}>}
 */
const rendered = new WeakMap();

/**
 * Describes an element. Give it the same properties each time, since one that is left out keeps its last value.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "attributes">> & Extras} properties
 * @param {Child[]} children
 * @returns {Description}
 */
export function h(tag, properties, ...children) {
  return { tag, properties, children };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [rendered.get(node)?.identity, node]));
  const nodes = children.flatMap((child, position) => {
    if (!child) return [];
    const identity =
      typeof child === "string" ? `text ${position}` : `${child.tag} ${child.properties.key === undefined ? position : `=${child.properties.key}`}`;
    const node = old.get(identity);
    old.delete(identity);
    return [typeof child === "string" ? text(node, child, identity) : element(node, child, identity)];
  });
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!wanted.has(node)) node.remove();
  // Moving an element takes the focus from it, so the others are moved around that one.
  let next = /** @type {ChildNode | null} */ (null);
  for (const node of nodes.toReversed()) {
    if (node.parentNode !== parent || (node.nextSibling !== next && !node.contains(document.activeElement))) parent.insertBefore(node, next);
    next = node;
  }
}

/** @type {(old: ChildNode | undefined, data: string, identity: string) => ChildNode} */
function text(old, data, identity) {
  const node = old ?? document.createTextNode(data);
  if (node.nodeValue !== data) node.nodeValue = data;
  rendered.set(node, { identity, properties: {} });
  return node;
}

/** @type {(old: ChildNode | undefined, description: Description, identity: string) => ChildNode} */
function element(old, { tag, properties, children }, identity) {
  const node = old instanceof HTMLElement ? old : document.createElement(tag);
  const before = rendered.get(node)?.properties ?? {};
  rendered.set(node, { identity, properties });
  render(node, children); // first, since a menu takes only a value that it has an option for
  for (const [name, value] of Object.entries(properties.attributes ?? {})) if (before.attributes?.[name] !== value) node.setAttribute(name, value);
  for (const [name, value] of Object.entries(properties)) {
    // The user changes these two, so they are compared with the element, and not with what it was last given.
    const canUserChange = name === "value" || name === "checked";
    if (name === "key" || name === "attributes" || name === "onmount" || Reflect.get(canUserChange ? node : before, name) === value) continue;
    const field = node === document.activeElement && name === "value" && node instanceof HTMLInputElement ? node : null;
    const isAllSelected = field?.selectionStart === 0 && field.selectionEnd === field.value.length;
    Reflect.set(name === "cssText" ? node.style : node, name, value);
    if (isAllSelected) field.select(); // or the next key would add to the new value, where it was to replace the old one
  }
  if (node !== old) properties.onmount?.(node);
  return node;
}
