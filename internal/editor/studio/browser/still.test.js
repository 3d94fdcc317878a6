import assert from "node:assert/strict";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite(["--disable-3d-apis"]);

test("without WebGL the page shows the server's picture", "table.yaml", {}, async ({ page, shows }) => {
  await shows("#caption", "no WebGL");
  await page.waitForFunction(() => document.getElementById("picture").naturalWidth > 100);
  const first = await page.locator("#picture").screenshot();
  await page.getByRole("button", { name: "Top" }).click();
  await eventually(async () => assert.notDeepEqual(await page.locator("#picture").screenshot(), first));
});
