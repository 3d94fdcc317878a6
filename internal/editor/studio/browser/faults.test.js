import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { suite } from "./suite.js";

const test = suite();

test("after an error the last good model and values stay", "table.yaml", {}, async ({ page, read, write, path, shows }) => {
  const good = read();
  const faults = {
    "table.yaml:": () => write(`${good}  - [\n`),
    "no such file": () => rmSync(path()),
    "cannot read": () => renameSync(path(), path("moved.yaml")),
  };
  for (const [message, cause] of Object.entries(faults)) {
    cause();
    await shows("#stale", "last good model");
    await shows(".problem.is-error", message);
    await shows("#caption", "10 objects");
    assert.equal(await page.getByLabel("table_width", { exact: true }).inputValue(), "0.8");
    write(good);
    await page.locator("#stale").waitFor({ state: "hidden" });
  }
});

test(
  "a save of a part or a params file is followed",
  "chest.yaml",
  { files: { "mine.yaml": "chest_width: 1" }, flags: ["--params", "mine.yaml"] },
  async ({ read, write, shows }) => {
    await shows("#dimensions", "1.04 m");
    write("chest_width: 0.6", "mine.yaml");
    await shows("#dimensions", "0.64 m");
    write(`${read("parts/box.yaml")}  - tool: scene_list_objects\n`, "parts/box.yaml");
    await shows("#played", "11 calls");
  },
);

test("a value outside its range is refused at its field", "table.yaml", {}, async ({ page, shows }) => {
  await page.getByLabel("table_width", { exact: true }).fill("99");
  await page.keyboard.press("Enter");
  await shows(".complaint", "99");
  await shows("#stale", "last good model");
  await page.getByLabel("Reset table_width").click();
  await page.locator("#stale").waitFor({ state: "hidden" });
});

test("the page says when the server has stopped", "table.yaml", {}, async ({ server, shows }) => {
  server.kill("SIGINT");
  await shows("#status", "has stopped");
});

const markup = "<img src=x><b>bold</b>";
const marked = `name: "${markup}"
description: "${markup}"
parameters: {p: {default: "${markup}", enum: ["${markup}"], group: "${markup}"}}
steps: [{tool: modeling_create_primitive, params: {primitive_type: CUBE, name: $p}}, {tool: scene_delete_object, description: "${markup}", optional: true, params: {name: "${markup}!"}}]
`;

test("markup in a name stays text", "wf.yaml", { files: { "wf.yaml": marked } }, async ({ page, shows, choose }) => {
  await shows("#name", markup);
  await shows(".problem", markup);
  await choose("steps/0");
  await page.locator("#tabs").getByText("Calls").click();
  await shows("#details", markup);
  assert.equal(await page.locator('img[src="x"], b:text-is("bold")').count(), 0);
});
