import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite();

const shelf = `parameters:
  width: {default: 1.0, range: [0.5, 2]}
  lid: {type: bool, default: false, group: looks}
  wood: {default: oak, enum: [oak, ash], group: looks}
steps:
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: "Base_{wood}", size: $width}}
  - tool: modeling_create_primitive
    condition: lid
    params: {primitive_type: CUBE, name: Lid, size: 0.2, location: [0, 0, 3]}
`;
const withShelf = { files: { "shelf.yaml": shelf } };

async function type(page, name, text) {
  await page.getByLabel(name, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("a slider changes the model, and the address keeps its value", "table.yaml", {}, async ({ page, shows, openTab }) => {
  await page.getByLabel("table_width, as a slider").fill("1.2");
  await shows("#caption", "12 objects");
  assert.equal(await page.getByLabel("plank_count", { exact: true }).inputValue(), "8");
  await eventually(() => assert.match(page.url(), /table_width=1\.2/));
  const again = await openTab(page.url());
  await again.locator("#caption", { hasText: "12 objects" }).waitFor();
  await again.close();
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await shows("#caption", "10 objects");
});

test("a computed value can be pinned", "table.yaml", {}, async ({ page, shows }) => {
  await page.getByLabel("Pin plank_count").click();
  await type(page, "table_width", "1.2");
  await shows("#dimensions", /1\.2 m.*1\.2 m/);
  await shows("#caption", "10 objects");
});

test("switches and menus work, and what is skipped is dimmed", "shelf.yaml", withShelf, async ({ page, shows, choose }) => {
  await shows("#controls h3", "looks");
  await shows(".is-skipped", "Lid");
  await page.getByLabel("lid", { exact: true }).check();
  await shows("#caption", "2 objects");
  assert.equal(await page.locator(".is-skipped").count(), 0);
  await page.getByLabel("wood", { exact: true }).selectOption("ash");
  await choose("steps/0");
  await page.locator("#tabs").getByText("Calls").click();
  await shows("#details", "Base_ash");
});

test(
  "the inputs start as the flags say, and can be taken away",
  "table.yaml",
  { flags: ["--set", "plank_count=3"], permissions: ["clipboard-read", "clipboard-write"] },
  async ({ page, shows, read }) => {
    await shows("#caption", "7 objects");
    await page.getByText("Copy command").click();
    await shows("#notice", "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "wfc expand table.yaml --set plank_count=3");
    await page.getByText("Save as").click();
    await page.keyboard.press("Enter");
    await shows("#save-problem", "table.params.yaml is there already");
    await page.locator("#save-name").fill("three.yaml");
    await page.keyboard.press("Enter");
    await eventually(() => assert.match(read("three.yaml"), /^plank_count: 3$/m));
  },
);

test("the camera turns, and stays put when a value changes", "shelf.yaml", withShelf, async ({ page, shows }) => {
  const measures = () => page.locator("#dimensions").innerHTML();
  await shows("#dimensions", "1 m");
  const first = await measures();
  await page.locator("#drawing").press("ArrowLeft");
  await eventually(async () => assert.notEqual(await measures(), first));
  const turned = await measures();
  await type(page, "width", "0.7");
  await shows("#dimensions", "0.7 m");
  await type(page, "width", "1");
  await eventually(async () => assert.equal(await measures(), turned));
  await page.getByRole("button", { name: "Iso" }).click();
  await eventually(async () => assert.equal(await measures(), first));
});

test("an object and its step are chosen together", "shelf.yaml", withShelf, async ({ page, shows }) => {
  const middle = async () => {
    const { x, y, width, height } = await page.locator("#drawing").boundingBox();
    return page.screenshot({ clip: { x: x + width / 2 - 20, y: y + height / 2, width: 4, height: 4 } });
  };
  await shows("#dimensions", "1 m");
  const plain = await middle();
  await page.locator("#drawing").click();
  await shows("#caption", "Base_oak 1 × 1 × 1 m");
  await shows("[aria-selected=true]", "Base_{wood}");
  await page.locator("[aria-selected=true]").press("Escape");
  await eventually(async () => assert.deepEqual(await middle(), plain));
  await page.locator(".head").first().click();
  await eventually(async () => assert.notDeepEqual(await middle(), plain));
});

test("the scrubber plays the calls", "table.yaml", {}, async ({ page, shows }) => {
  await page.getByLabel("Calls shown").fill("3");
  await shows("#played", "3 of 20 modeling_create_primitive Plank_2");
  await page.getByLabel("Calls shown").fill("18");
  await page.getByLabel("Play the calls").click();
  await shows("#played", "20 calls");
});

test("each download is what it says", "table.yaml", {}, async ({ page }) => {
  for (const [label, start] of Object.entries({ Calls: /^\[\s*{\s*"tool"/, GLB: /^glTF/, PNG: /^.PNG/, STL: /./s })) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#downloads").getByText(label).click()]);
    const bytes = readFileSync(await download.path());
    assert.match(bytes.toString("latin1"), start);
    if (label === "STL") assert.equal(bytes.readUInt32LE(80), 10 * 12); // ten boxes of twelve triangles
  }
});

test("the canvas opens a part, and the inspector explains a value", "chest.yaml", {}, async ({ page, shows, choose }) => {
  await choose("steps/2");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await shows("#written-at", "box.yaml");
  await page.locator("#tabs").getByText("Source").click();
  await shows("#details pre", "tool: modeling_create_primitive");
  await page.keyboard.press("Escape");
  await choose("steps/2>steps/1");
  await page.locator("#tabs").getByText("Calls").click();
  await page.locator("#details summary", { hasText: "scale" }).first().click();
  await shows("#details", "from caller");
});

test("a problem sets the inputs that show it", "shelf.yaml", withShelf, async ({ page, shows }) => {
  await page.locator(".problem.is-elsewhere", { hasText: "floats" }).first().click();
  await shows("#played", "2 calls");
  await shows("[aria-selected=true]", "Lid");
  assert.ok(await page.getByLabel("lid", { exact: true }).isChecked());
  await shows("#tally", "1 here");
});

const many = `steps:\n${Array.from({ length: 2000 }, (_, i) => `  - {tool: modeling_create_primitive, loop: {variable: i, range: 1..5}, params: {primitive_type: CUBE, name: "B${i}_{i}", size: 1, location: [${i % 50}, ${Math.floor(i / 50)}, $i]}}\n`).join("")}`;

test(
  "10,000 objects take a few draw calls, and a few nodes of the DOM",
  "many.yaml",
  { files: { "many.yaml": many }, flags: ["--max-steps", "10000"] },
  async ({ page, shows }) => {
    await shows("#caption", /10,?000 objects/);
    const draws = await page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      await frame();
      let count = 0;
      for (const name of ["drawArrays", "drawElements"]) {
        const original = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...all) {
          count++;
          original.apply(this, all);
        };
      }
      document.getElementById("drawing").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
      await frame();
      return count;
    });
    assert.ok(draws > 0 && draws <= 6, `${draws} draw calls`);
    assert.ok((await page.locator(".node").count()) < 300);
  },
);
