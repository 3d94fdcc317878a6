import assert from "node:assert/strict";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite();

const [a, b, c] = ["  # First.\n  - tool: a # one\n    params: {n: 1}\n", "  - tool: 'b'\n", "  - condition: true\n    steps:\n      - tool: c\n"];
const text = `steps:\n${a}${b}${c}`;
const given = { files: { "wf.yaml": text } };

async function type(page, label, typed) {
  await page.locator("#details").getByLabel(label, { exact: true }).fill(typed);
  await page.keyboard.press("Enter");
}

for (const [kind, written] of Object.entries({
  Call: "tool: modeling_create_primitive",
  Condition: "condition: true",
  Loop: "loop: ",
})) {
  test(`the palette adds a ${kind}, and undo takes it back`, "wf.yaml", given, async ({ page, choose, read, becomes }) => {
    await choose("steps/0");
    await page.getByRole("button", { name: `+ ${kind}` }).click();
    await page.locator('[data-id="steps/1"][aria-selected=true]').waitFor();
    const added = read();
    assert.ok(added.startsWith(`steps:\n${a}  - ${written}`) && added.endsWith(b + c), added);
    await page.getByText("Undo").click();
    await becomes(text);
    await page.keyboard.press("Control+Shift+Z");
    await becomes(added);
  });
}

test("keys move a step with its comment, and delete it", "wf.yaml", given, async ({ page, choose, becomes }) => {
  await choose("steps/0");
  await page.keyboard.press("Alt+ArrowDown");
  await becomes(`steps:\n${b}${a}${c}`);
  await page.keyboard.press("Alt+ArrowDown");
  await page.keyboard.press("Alt+ArrowRight");
  await becomes(`steps:\n${b}${c}${a.replace(/^ /gm, "     ")}`);
  await page.keyboard.press("Alt+ArrowLeft");
  await becomes(`steps:\n${b}${c}${a}`);
  await page.locator('[data-id="steps/2"][aria-selected=true]').waitFor();
  await choose("steps/0");
  await page.keyboard.press("Delete");
  await becomes(`steps:\n${c}${a}`);
});

test("dragging moves a step, also into an empty arm, and places a new one", "wf.yaml", given, async ({ page, node, read, shows, becomes }) => {
  await node("steps/1").locator(".head").dragTo(page.getByText("otherwise nothing"));
  await becomes(`steps:\n${a}${c}    else:\n      - tool: 'b'\n`);
  await shows(".arm", "otherwise");
  await page.getByRole("button", { name: "+ Loop" }).dragTo(node("steps/0"), { targetPosition: { x: 50, y: 3 } });
  await eventually(() => assert.match(read(), /^steps:\n {2}- loop: /));
});

test("the form sets, adds and removes fields", "wf.yaml", given, async ({ page, choose, read, shows, becomes }) => {
  await choose("steps/0");
  await type(page, "n", "$CALCULATE(max(1, 2))");
  await becomes(text.replace("n: 1", 'n: "$CALCULATE(max(1, 2))"'));
  await page.getByLabel("Name of a new entry of params").fill("size");
  await type(page, "Value of a new entry of params", "[1, 2]");
  await page.getByLabel("Remove params n").waitFor();
  await eventually(() => assert.match(read(), /, size: \[1, 2\]}/));
  await shows("#details label", "size");
  await page.getByLabel("Remove params n").click();
  await becomes(text.replace("n: 1", "size: [1, 2]"));
  await page.locator("#details").getByLabel("loop", { exact: true }).selectOption("range");
  await shows('[data-id="steps/0"]', "3 calls");
  await type(page, "range", "1..5");
  await shows('[data-id="steps/0"]', "5 calls");
  await type(page, "condition", "i > 3");
  await shows('[data-id="steps/0"]', "2 calls");
  await page.getByText("Delete this step").click();
  await eventually(() => assert.doesNotMatch(read(), /tool: a/));
});

test("an edit inside a part goes to the part's file", "chest.yaml", {}, async ({ page, choose, read }) => {
  const chest = read();
  await choose("steps/2");
  await page.keyboard.press("ArrowRight");
  await choose("steps/2>steps/0");
  await type(page, "description", "The cube");
  await eventually(() => assert.match(read("parts/box.yaml"), /description: The cube/));
  assert.equal(read(), chest);
});

const aliased = "steps:\n  - {tool: a, params: &same {n: 1}}\n  - {tool: b, params: *same}\n";

test("an edit through an alias is refused", "wf.yaml", { files: { "wf.yaml": aliased } }, async ({ page, choose, read, shows }) => {
  await choose("steps/1");
  await type(page, "n", "2");
  await shows("#held", "&same on line 2");
  assert.equal(read(), aliased);
  await page.getByText("Drop it").click();
  assert.equal(await page.locator("#details").getByLabel("n", { exact: true }).inputValue(), "1");
});

test("two tabs see each other's edits", "wf.yaml", given, async ({ page, choose, openTab }) => {
  const other = await openTab();
  await page.bringToFront();
  await choose("steps/1");
  await type(page, "tool", "renamed");
  await other.bringToFront();
  await other.locator(".node", { hasText: "renamed" }).waitFor();
});

const onTop = (name) => text.replace("steps:\n", `steps:\n  - tool: ${name}\n`);

test("the choice, and what is being typed, follow their step", "wf.yaml", given, async ({ page, choose, write, becomes }) => {
  await choose("steps/0");
  await page.locator("#details").getByLabel("n", { exact: true }).fill("7");
  write(onTop("x"));
  await page.locator('[data-id="steps/1"][aria-selected=true]').waitFor();
  await page.keyboard.press("Enter");
  await becomes(onTop("x").replace("n: 1", "n: 7"));
});

test("a double click deletes one step", "wf.yaml", given, async ({ page, choose, becomes }) => {
  await choose("steps/0");
  await page.getByText("Delete this step").dblclick({ delay: 150 });
  await becomes(`steps:\n  # First.\n${b}${c}`);
  await page.getByText("Undo").click();
  await becomes(text);
});

test("Escape and Ctrl+Z work in a field, and another kind of loop keeps the variable", "wf.yaml", given, async ({ page, choose, shows, becomes }) => {
  await choose("steps/0");
  await page.locator("#details").getByLabel("n", { exact: true }).fill("7");
  await page.keyboard.press("Escape");
  await type(page, "description", "new");
  await becomes(text.replace("{n: 1}\n", "{n: 1}\n    description: new\n"));
  await page.keyboard.press("Control+Z");
  await becomes(text);
  await eventually(async () => assert.equal(await page.getByLabel("description", { exact: true }).inputValue(), ""));
  await page.getByLabel("loop", { exact: true }).selectOption("values");
  await shows("#details label", "variable");
  await page.getByLabel("loop", { exact: true }).selectOption("range");
  await shows('[data-id="steps/0"]', "for item in 1..3");
});

test("a workflow can be started on the canvas, and F6 gets there", "wf.yaml", { files: { "wf.yaml": "name: new\n" } }, async ({ page, shows }) => {
  await page.getByRole("button", { name: "+ Call" }).click();
  await shows("#caption", "1 object");
  await page.locator("#drawing").focus();
  await eventually(async () => {
    await page.keyboard.press("F6");
    assert.equal(await page.locator(".node:focus").count(), 1);
  });
});
