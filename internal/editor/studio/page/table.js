// A parameter that is a list of records, as a table.

import { button, singleClick } from "./dom.js";
import { h } from "./render.js";
import { give, givenText, viewOf } from "./values.js";

/** @import {Description} from "./render.js" */
/** @import {Table} from "./types.js" */

/**
 * The table that the user has last given to each parameter, with its text. It is shown without waiting for the server.
 * @type {Map<string, Table & {text: string}>}
 */
const given = new Map();

/** @param {string} name */
export function tableOf(name) {
  const last = given.get(name);
  return last && last.text === givenText(name) ? last : viewOf(name)?.table;
}

/** @param {string} text */
function isJSON(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns a cell as it is shown: text needs no quotes, unless it would be read as something else.
 * @type {(cell: string, isTextColumn: boolean) => string}
 */
function shown(cell, isTextColumn) {
  const text = cell.startsWith('"') ? JSON.parse(cell) : "";
  return text !== "" && (isTextColumn || !isJSON(text)) ? text : cell;
}

/**
 * Returns the JSON for what is typed into a cell, or "" to leave its key out.
 * @type {(typed: string, isTextColumn: boolean) => string}
 */
function cellFor(typed, isTextColumn) {
  const trimmed = typed.trim().replace(/^(-?)\.(?=\d+$)/, (_, sign) => `${sign}0.`); // .5 is a number too
  if (trimmed === "" || trimmed === '""' || (!isTextColumn && isJSON(trimmed))) return trimmed;
  return JSON.stringify(typed);
}

/** @type {(name: string, change: (rows: string[][]) => string[][]) => void} */
function changeRows(name, change) {
  const { columns = [], holdsText = [], rows: before = [] } = tableOf(name) ?? {};
  const rows = change(before);
  const record = (/** @type {string[]} */ row) => `{${row.flatMap((cell, i) => (cell ? `${JSON.stringify(columns[i])}: ${cell}` : [])).join(", ")}}`;
  const text = `[${rows.map(record).join(", ")}]`;
  given.set(name, { columns, holdsText, rows, text });
  give(name, text);
}

/**
 * The rows that each table last showed.
 * @type {Map<string, {key: string, text: string}[]>}
 */
const shownRows = new Map();
let rowCount = 0;

/**
 * Gives each row a key that it keeps when rows come and go, and when its own cells change. So typed text stays with its row.
 * @type {(name: string, rows: string[][]) => string[]}
 */
function keysFor(name, rows) {
  const unmatched = [...(shownRows.get(name) ?? [])];
  const texts = rows.map((row) => JSON.stringify(row));
  const isInPlace = texts.length === unmatched.length && texts.filter((text, i) => text !== unmatched[i]?.text).length <= 1;
  const equals = texts.map((text) => {
    const position = isInPlace ? 0 : unmatched.findIndex((row) => row.text === text);
    return position < 0 ? undefined : unmatched.splice(position, 1)[0];
  });
  const changed = equals.filter((row) => !row).length === unmatched.length ? unmatched : [];
  const now = texts.map((text, i) => ({ key: (equals[i] ?? changed.shift())?.key ?? `row ${++rowCount}`, text }));
  shownRows.set(name, now);
  return now.map((row) => row.key);
}

/**
 * @param {string} name
 * @param {Table} table
 * @param {(id: string, text: string, accept: (typed: string) => void) => Partial<Omit<HTMLInputElement, "attributes">>} field Gives the properties of a field.
 * @returns {Description}
 */
export function recordTable(name, { columns, rows, holdsText }, field) {
  const keys = keysFor(name, rows);
  const line = (/** @type {string[]} */ row, /** @type {number} */ r) => {
    const cells = row.map((cell, c) => {
      const [label, isText] = [`${name}[${r}].${columns[c]}`, holdsText[c] ?? false];
      const accept = (/** @type {string} */ typed) =>
        changeRows(name, (now) => now.map((other, i) => (i === r ? other.with(c, cellFor(typed, isText)) : other)));
      return h("td", {}, h("input", { ariaLabel: label, ...field(`${keys[r]} ${columns[c]}`, shown(cell, isText), accept) }));
    });
    const remove = singleClick(() => changeRows(name, (now) => now.toSpliced(r, 1)));
    return h("tr", { key: keys[r] ?? "" }, ...cells, h("td", {}, button("×", remove, { ariaLabel: `Remove ${name}[${r}]`, title: "Remove this row" })));
  };
  // A copy of the last row works as it is, which an empty one seldom would.
  const add = singleClick(() => changeRows(name, (now) => [...now, now.at(-1) ?? columns.map(() => "")]));
  return h(
    "div",
    { className: "records wide" },
    h("table", { ariaLabel: name }, h("tr", {}, ...columns.map((column) => h("th", {}, column))), ...rows.map(line)),
    button("+ row", add, { ariaLabel: `Add a row to ${name}` }),
  );
}
