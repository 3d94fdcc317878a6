// The values of parameters, and what is chosen while they change.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite();

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const copied = async (s, command) => {
  await s.page.getByText("Copy command").click();
  await s.shows("#notice", `Copied: ${command}`);
  assert.equal(await s.page.evaluate(() => navigator.clipboard.readText()), command);
};

test("a field follows again after its own value is typed, and Escape drops what is typed", "table.yaml", {}, async (s) => {
  await s.typeOver(s.control("table_width"), "0.8\n");
  await s.control("table_width, as a slider").press("End");
  await s.hasValue(s.control("table_width"), "1.5");
  await s.typeOver(s.control("table_width"), "0.5");
  await s.press("Escape", "Tab");
  await s.hasValue(s.control("table_width"), "1.5");
  await s.shows("#dimensions", "1.5 m");
});

test("Save as keeps the values that a prompt has set", "stool.yaml", { flags: ["--prompt", "a bar stool"] }, async (s) => {
  await s.shows(".source", "“bar” in the prompt");
  await s.page.getByText("Save as").click();
  await s.typeOver(s.page.locator("#save-name"), "mine.yaml\n");
  await eventually(() => assert.equal(s.read("mine.yaml"), "seat_height: 0.78\nlegs: 4\n"));
  await s.control("Reset legs").click();
  await s.hasValue(s.control("legs"), "3");
});

test("Copy command has the value of this moment, or says that it has none", "table.yaml", clipboard, async (s) => {
  await s.typeOver(s.control("table_width"), "1.1");
  await copied(s, "wfc expand table.yaml --set table_width=1.1");
  s.write("steps: [");
  await s.shows("#stale", "last good model");
  await s.typeOver(s.control("table_width"), "1.2");
  await copied(s, "wfc expand table.yaml --set table_width=1.2");
  s.server.kill("SIGINT");
  await s.shows("#status", "has stopped");
  await s.page.evaluate(() => document.getElementById("notice").replaceChildren());
  await s.page.getByText("Copy command").click();
  await s.shows("#notice", "does not answer");
});

const fixed = { ...clipboard, files: { "mine.yaml": "plank_count: 3\ntable_length: 2\n" }, flags: ["--params", "mine.yaml"] };

test("a value from a params file says so, and can be freed", "table.yaml", fixed, async (s) => {
  await s.shows(".control.is-set:has-text('plank_count')", "from mine.yaml");
  await copied(s, "wfc expand table.yaml --params mine.yaml");
  await s.control("Reset plank_count").click();
  await s.shows(".control.follows", "plank_count");
  await s.hasValue(s.control("plank_count"), "6");
  await copied(s, "wfc expand table.yaml --set table_length=2");
});

test("a part that a flag sets is shown, and gives way to what is typed", "chest.yaml", { flags: ["--set", "drawers[0].height=0.4"] }, async (s) => {
  await s.shows(".source", "drawers[0].height = 0.4");
  await s.hasValue(s.control("drawers[0].height"), "0.4");
  await s.typeOver(s.control("drawers[0].height"), "0.3\n");
  await s.shows("#dimensions", "0.445 m");
  assert.equal(await s.page.locator(".source").count(), 0);
});

test("the rows of a list of records can be added, changed and removed", "chest.yaml", clipboard, async (s) => {
  await s.control("Add a row to drawers").click();
  await s.typeOver(s.control("drawers[2].name"), "12");
  await s.press("Tab");
  await s.page.keyboard.type(".2");
  await s.press("Tab", "Delete");
  await s.control("Remove drawers[0]").click();
  await s.shows("#dimensions", "0.345 m");
  await copied(s, `wfc expand chest.yaml --set 'drawers=[{"name": "Socks", "height": 0.125, "knob": false}, {"name": "12", "height": 0.2}]'`);
});

test("the chosen object stays the same when the calls are numbered anew", "table.yaml", {}, async (s) => {
  await s.choose("steps/3");
  await s.page.locator("#tabs").getByText("Calls").click();
  await s.page.locator(".calls button", { hasText: "Leg_10" }).click();
  await s.page.locator("summary", { hasText: "scale[2]" }).click();
  await s.shows("#details", "leg_height = 0.72");
  await s.typeOver(s.control("plank_count"), "9\n");
  await s.shows(".calls [aria-pressed=true]", /#24.*Leg_10/);
  await s.control("table_height, as a slider").press("ArrowRight");
  await s.page.getByText("leg_height = 0.73").waitFor(); // the branch is still open
});

const two = `steps:
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: Big}}
`;

test("a click on a stale model chooses the step that made the object", "wf.yaml", { files: { "wf.yaml": two } }, async (s) => {
  await s.shows("#dimensions", "2 m");
  s.write(two.replace("steps:\n", "steps:\n  - {tool: t, params: {v: $unknown}}\n"));
  await s.shows("#stale", "last good model");
  await s.page.locator("#drawing").click();
  await s.shows("[aria-selected=true]", "Big");
});

test("the scrubber follows a drag evenly, and its label is true", "table.yaml", {}, async (s) => {
  const slider = s.control("Calls shown");
  await s.shows("#played", "20 calls");
  const box = await slider.boundingBox();
  await s.page.mouse.move(box.x + box.width - 4, box.y + box.height / 2);
  await s.page.mouse.down();
  for (let share = 0.97, last = 20; share > 0.8; share -= 0.02) {
    await s.page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
    const now = Number(await slider.inputValue());
    await s.shows("#played", now === 20 ? "20 calls" : `${now} of 20`);
    assert.ok(now <= last && now >= last - 1, `${last}, and then ${now}`);
    assert.deepEqual(await slider.boundingBox(), box);
    last = now;
  }
  await s.page.mouse.up();
  await s.typeOver(s.control("plank_count"), "2\n");
  await s.shows("#played", /^12 calls$/);
});

const odd = `parameters: {odd: {default: 0.5, range: [0.333, 1.234]}, count: {type: int, default: 1, range: [1, .inf]}}
defaults: {thin: 0.03}
steps: [{tool: t, params: {a: $odd, b: $thin, c: $count}}]
`;

test("arrow keys and sliders stop at round numbers and at the ends", "wf.yaml", { files: { "wf.yaml": odd } }, async (s) => {
  const after = async (name, keys, want) => {
    await s.control(name).focus();
    await s.press(...keys);
    await s.hasValue(s.control(name.split(",")[0]), want);
  };
  await after("thin", ["ArrowUp"], "0.031");
  await after("count", ["ArrowDown", "ArrowDown"], "1");
  await s.typeOver(s.control("odd"), "abc\n");
  await s.shows(".complaint", /abc/); // until then, an arrow key steps from the last good value
  await after("odd", ["ArrowUp"], "0.34");
  await after("odd", ["ArrowDown", "ArrowDown"], "0.333");
  const box = await s.control("odd, as a slider").boundingBox();
  const seen = new Set();
  await s.page.mouse.move(box.x + 2, box.y + box.height / 2);
  await s.page.mouse.down();
  for (let x = 0.7 * box.width; x < box.width + 4; x++) {
    await s.page.mouse.move(box.x + x, box.y + box.height / 2);
    seen.add(await s.control("odd").inputValue());
  }
  await s.page.mouse.up();
  for (const stop of ["1", "1.1", "1.2", "1.234"]) assert.ok(seen.has(stop), `${stop} is not among ${[...seen]}`);
  await after("odd", ["ArrowUp"], "1.234");
});

test("F6 goes around the panes, from a fresh page", "table.yaml", {}, async (s) => {
  await s.shows("#caption", "10 objects");
  for (const pane of ["parameters", "model", "canvas", "parameters"]) {
    await s.press("F6");
    assert.equal(await s.page.evaluate(() => document.activeElement.closest("section")?.id), pane);
  }
});

test("beside an editor, every label can be read", "table.yaml", { viewport: { width: 760, height: 900 } }, async (s) => {
  await s.choose("steps/0");
  const isCut = (label) => label.scrollWidth > label.clientWidth || label.clientHeight > 20;
  for (const label of await s.page.locator("section label").all()) assert.ok(!(await label.evaluate(isCut)), await label.textContent());
});

test("the PNG shows the model as it is seen", "table.yaml", {}, async (s) => {
  const picture = async () => {
    const [download] = await Promise.all([s.page.waitForEvent("download"), s.page.getByText("PNG").click()]);
    return readFileSync(await download.path());
  };
  // Software WebGL draws some edges a little differently each time, so this gives the share of the pixels that differ.
  const difference = (...files) =>
    s.page.evaluate(
      async (encoded) => {
        const pixels = async (text) => {
          const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
          const paper = new OffscreenCanvas(400, 320).getContext("2d", { willReadFrequently: true });
          paper.drawImage(image, 0, 0, 400, 320);
          return paper.getImageData(0, 0, 400, 320).data;
        };
        const [a, b] = await Promise.all(encoded.map(pixels));
        return a.filter((red, i) => i % 4 === 0 && Math.abs(red - b[i]) > 30).length / (400 * 320);
      },
      files.map((file) => file.toString("base64")),
    );
  await s.shows("#caption", "10 objects");
  const first = await picture();
  const noise = await difference(first, await picture());
  await s.page.locator("#drawing").press("ArrowLeft");
  const change = await difference(first, await picture());
  assert.ok(noise < 0.005 && change > 0.01, `the same view differs by ${noise}, and a turned one by ${change}`);
});

test("a press on a slider wins over what is typed beside it", "table.yaml", {}, async (s) => {
  await s.typeOver(s.control("table_width"), "0.6");
  const slider = s.control("table_width, as a slider");
  await slider.click({ position: { x: (await slider.boundingBox()).width - 2, y: 5 } });
  await s.hasValue(s.control("table_width"), "1.5");
});

const shelves = (rows) => `parameters: {rows: {type: list, default: [${rows}]}}\nsteps: [{tool: t, params: {rows: $rows}}]\n`;

test("a typo does not turn a column into text", "wf.yaml", { ...clipboard, files: { "wf.yaml": shelves("{h: 1, n: a}") } }, async (s) => {
  await s.typeOver(s.control("rows[0].h"), "no\n");
  await s.typeOver(s.control("rows[0].h"), "2");
  await s.press("Tab", "3", "Enter");
  await copied(s, `wfc expand wf.yaml --set 'rows=[{"h": 2, "n": "3"}]'`);
});

test("a typed cell stays with its row when an editor adds one", "wf.yaml", { files: { "wf.yaml": shelves("{h: 1}, {h: 2}") } }, async (s) => {
  await s.typeOver(s.control("rows[1].h"), "9");
  s.write(shelves("{h: 0}, {h: 1}, {h: 2}"));
  await s.hasValue(s.control("rows[2].h"), "9");
  await s.press("Enter");
  await s.hasValue(s.control("rows[1].h"), "1");
  await s.hasValue(s.control("rows[2].h"), "9");
});
