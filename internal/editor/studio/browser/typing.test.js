// What a person types and presses, with real keys and real presses.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite();

const cube = (name) => `  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      name: ${name}
      size: 0.2
      location: [0, 0, 0.2]
`;
const text = `steps:\n${["A", "B", "C", "D", "E"].map(cube).join("")}`;
const given = { files: { "wf.yaml": text }, viewport: { width: 1700, height: 900 } };

test("a field that is selected stays so, through the page's own save and an editor's", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("name"), "Z");
  await s.press("Tab", "Tab");
  await s.shows("#nodes .about", "Z");
  await sleep(200);
  await s.press("1", "Enter");
  await s.becomes(text.replace("name: A\n      size: 0.2", "name: Z\n      size: 1"));
  await s.press("Tab", "Tab");
  s.write(s.read().replace("[0, 0, 0.2]", "[0, 0, 0.3]"));
  await s.hasValue(s.field("location"), "[0, 0, 0.3]");
  await s.page.keyboard.type("[1, 1, 1]\n");
  await eventually(() => assert.match(s.read(), /size: 1\n {6}location: \[1, 1, 1\]\n/));
});

test("a slow press chooses its step, although it also writes a field", "wf.yaml", given, async (s) => {
  await s.choose("steps/4");
  await s.typeOver(s.field("name"), "Last");
  await s.node("steps/3").click({ delay: 100 });
  await s.press("Delete");
  await s.becomes(`steps:\n${["A", "B", "C", "Last"].map(cube).join("")}`);
});

test("an editor's change to another field merges, and one to the same field is shown", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("location"), "[0, 0, 0.5]");
  s.write(text.replace("size: 0.2", "size: 0.4"));
  await s.hasValue(s.field("size"), "0.4");
  await s.press("Enter");
  const merged = text.replace("size: 0.2", "size: 0.4").replace("0, 0.2]", "0, 0.5]");
  await s.becomes(merged);
  await s.page.locator(".is-draft").waitFor({ state: "detached" });
  await sleep(200);

  await s.typeOver(s.field("location"), "[0, 0, 0.7]");
  s.write(merged.replace("[0, 0, 0.5]", "[0.3, 0, 0.5]"));
  await s.press("Enter");
  await s.shows("#held", /\[0, 0, 0\.7\].*\[0\.3, 0, 0\.5\]/);
  await s.page.getByText("Drop it").click();
  await s.hasValue(s.field("location"), "[0.3, 0, 0.5]");
  assert.equal(s.read(), merged.replace("[0, 0, 0.5]", "[0.3, 0, 0.5]"));
});

test("typed text stays through a second conflict", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("size"), "7");
  s.write(text.replace("size: 0.2", "size: 3"));
  await s.press("Enter");
  await s.shows("#held", "now has 3");
  s.write(text.replace("size: 0.2", "size: 4"));
  await s.page.getByText("Apply it now").click();
  await s.shows("#held", "now has 4");
  await s.hasValue(s.field("size"), "7");
  await s.page.getByText("Apply it now").click();
  await s.becomes(text.replace("size: 0.2", "size: 7"));
  await s.page.locator(".held").waitFor({ state: "detached" });
});

test("a new entry's name stays until it has a value", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("Name of a new entry of params"), "rotation");
  await s.press("Tab");
  s.write(`description: Saved\n${text}`);
  await s.shows("#description", "Saved");
  await s.choose("steps/1");
  await s.choose("steps/0");
  await s.typeOver(s.field("Value of a new entry of params"), "[0, 0, 1]\n");
  await s.becomes(`description: Saved\n${text.replace("0.2]\n", "0.2]\n      rotation: [0, 0, 1]\n")}`);
  await s.hasValue(s.field("Name of a new entry of params"), "");
});

test("typed text outlasts a broken file, whose steps keep their own forms", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("size"), "7");
  s.write(`${text}  - [`);
  await s.shows("#stale", "last good model");
  await s.press("Enter");
  await s.shows("#held", "cannot be read");
  await s.choose("steps/2");
  await s.hasValue(s.field("name"), "C");
  s.write(text);
  await s.page.locator("#stale").waitFor({ state: "hidden" });
  await s.page.getByText("Apply it now").click();
  await s.becomes(text.replace("size: 0.2", "size: 7"));
});

const commented = `steps:
  - tool: t
    id: first # read by the next
    loop:
      range: 1..2 # two are enough
    params:
      a: 1 # measured
      b: 2
  - condition: true
    steps: [{tool: t}]
    else: [{tool: u}]
`;

test("no edit of a field loses a comment, or leaves steps that never run", "wf.yaml", { ...given, files: { "wf.yaml": commented } }, async (s) => {
  const refused = async (where, why) => {
    await s.shows(where, why);
    assert.equal(s.read(), commented);
    await s.page.evaluate(() => document.getElementById("notice").replaceChildren());
  };
  await s.choose("steps/0");
  await s.page.getByLabel("Remove params a").click();
  await refused("#notice", "comment would be lost");
  await s.field("loop").selectOption("none");
  await refused("#notice", "comment would be lost");
  await s.hasValue(s.field("loop"), "range");
  await s.typeOver(s.field("id"), "");
  await s.press("Delete", "Enter");
  await refused("#held", "comment would be lost");
  await s.press("Escape");
  await s.choose("steps/1");
  await s.typeOver(s.field("condition"), "");
  await s.press("Delete", "Enter");
  await refused("#held", "would never run");
});

test("a sub-workflow is asked for first, and its form stays while its path is mended", "wf.yaml", given, async (s) => {
  await s.page.getByRole("button", { name: "+ Sub-workflow" }).click();
  await s.shows("#part-offers", "parts/box.yaml");
  assert.doesNotMatch(await s.page.locator("#part-offers").textContent(), /\.test\.|\.params\./);
  await s.page.keyboard.type("wf.yaml\n");
  await s.shows("#part-problem", "cannot be a part here");
  assert.equal(s.read(), text);
  await s.page.getByRole("button", { name: "parts/box.yaml" }).click();
  await s.becomes(`${text}  - workflow: parts/box.yaml\n`);
  await s.typeOver(s.field("file"), "none.yaml\n");
  await s.shows(".problem", "none.yaml");
  await s.typeOver(s.field("file"), "grid.yaml\n");
  await s.shows("[aria-selected=true]", "grid.yaml");
  await s.hasValue(s.field("file"), "grid.yaml");
});

test("a double click adds one loop", "wf.yaml", given, async (s) => {
  await s.page.getByRole("button", { name: "+ Loop" }).dblclick({ delay: 80 });
  await s.page.getByText("Undo").click(); // it takes its turn after both clicks
  await s.page.getByText("Undo").click();
  await s.shows("#notice", "nothing to undo");
  assert.equal(s.read(), text);
});

test("undo goes on after an editor's save, and keeps it", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("size"), "7\n");
  await s.becomes(text.replace("size: 0.2", "size: 7"));
  s.write(s.read().replace("name: A", "name: Mine"));
  await s.hasValue(s.field("name"), "Mine");
  await s.press("Control+Z");
  await s.becomes(text.replace("name: A", "name: Mine"));
});

test("a refused move names the anchor", "table.yaml", {}, async (s) => {
  await s.choose("steps/0");
  await s.press("Alt+ArrowDown");
  await s.shows("#notice", "&planks");
});

const twins = "steps:\n  # first\n  - tool: t\n  - tool: t\n  - tool: t\n  - tool: t\n";

test("quick moves take one step along, although its neighbours are the same", "wf.yaml", { files: { "wf.yaml": twins } }, async (s) => {
  await s.choose("steps/0");
  await s.press("Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown");
  await s.becomes("steps:\n  - tool: t\n  - tool: t\n  - tool: t\n  # first\n  - tool: t\n");
});

test("text is held if an editor takes its field or its step away", "wf.yaml", given, async (s) => {
  await s.page.evaluate(() => Object.assign(document, { hasFocus: () => false })); // the editor's window is in front
  await s.choose("steps/0");
  await s.typeOver(s.field("size"), "7");
  s.write(text.replace("      size: 0.2\n", ""));
  await s.shows("#held", /size of A.*7, but the file no longer has it/);
  await s.page.getByText("Apply it now").click();
  await eventually(() => assert.match(s.read(), /size: 7/));

  await s.typeOver(s.field("Name of a new entry of params"), "rotation");
  s.write(`steps:\n${cube("B")}`);
  await s.shows("#held", /rotation.*its step is gone/);
});

test("text waits for a part that an editor has broken", "wf.yaml", { files: { "wf.yaml": "steps: [{workflow: p.yaml}]\n", "p.yaml": text } }, async (s) => {
  await s.choose("steps/0");
  await s.press("ArrowRight");
  await s.choose("steps/0>steps/0");
  await s.typeOver(s.field("size"), "7");
  s.write("steps: [", "p.yaml");
  await s.shows("#held", "cannot be read");
  s.write(text, "p.yaml");
  await s.page.getByText("Apply it now").click();
  await eventually(() => assert.equal(s.read("p.yaml"), text.replace("size: 0.2", "size: 7")));
});

const names = "steps:\n  - tool: t\n    params:\n      names: [the_first_of_all, the_second_of_all]\n";

test("a button counts although it also writes a field, and Escape takes nothing back after Enter", "wf.yaml", { files: { "wf.yaml": names } }, async (s) => {
  await s.page.route("**/field", (route) => sleep(100).then(() => route.continue()));
  await s.choose("steps/0");
  await s.typeOver(s.field("[0]"), "a");
  await s.field("Add an item to names").click();
  await s.typeOver(s.field("[1]"), "b");
  await s.press("Enter", "Escape");
  await s.becomes(names.replace(/\[.*\]/, "[a, b, 0]"));
  await s.typeOver(s.field("Name of a new entry of params"), "x");
  await s.press("Tab", "1");
  await s.field("Remove params names").click();
  await s.becomes("steps:\n  - tool: t\n    params:\n      x: 1\n");
});

test("a new entry is not written while its name is corrected", "wf.yaml", given, async (s) => {
  await s.choose("steps/0");
  await s.typeOver(s.field("Name of a new entry of params"), "scael");
  await s.press("Tab", "2", "Shift+Tab");
  await s.page.keyboard.type("scale\n");
  await s.becomes(text.replace("0.2]\n", "0.2]\n      scale: 2\n"));
});
