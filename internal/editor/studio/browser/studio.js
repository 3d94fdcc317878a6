// Starts the built wfc on a scratch folder, and opens its page in Chromium. make e2e sets WFC, CHROMIUM and NODE_PATH.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const repository = new URL("../../../../", import.meta.url);

// A machine without a graphics card has WebGL only in software.
export function launch(args = ["--use-angle=swiftshader", "--disable-gpu-compositing", "--enable-unsafe-swiftshader"]) {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

// eventually repeats a check until it stops throwing.
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

// start serves a file in a copy of the examples, to which it adds some more. The chest and the shed are those of the first edition.
export async function start(browser, file, { files = {}, flags = [], ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "studio-"));
  cpSync(new URL("workflows", repository), folder, { recursive: true });
  cpSync(new URL("testdata/edition1", repository), folder, { recursive: true });
  const path = (name = file) => join(folder, name);
  for (const [name, text] of Object.entries(files)) writeFileSync(path(name), text);
  const server = spawn(process.env.WFC, ["studio", file, "--no-open", ...flags], { cwd: folder });
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => request.url().includes(new URL(address).host) || faults.push(`the page loads ${request.url()}`));
  const openTab = async (url = address) => {
    const tab = await context.newPage();
    await tab.goto(url);
    await tab.waitForFunction(() => document.getElementById("name").textContent !== "");
    return tab;
  };
  const page = await openTab();
  return {
    page,
    server,
    path,
    openTab,
    read: (name) => readFileSync(path(name), "utf8"),
    write: (text, name) => writeFileSync(path(name), text),
    node: (id) => page.locator(`[data-id="${id}"]`),
    choose: async (id) => {
      await page.locator(`[data-id="${id}"] > .head`).click({ position: { x: 60, y: 10 } });
      await page.locator(`#details[data-node="${id}"]`).waitFor();
    },
    field: (label) => page.locator("#details").getByLabel(label, { exact: true }),
    control: (label) => page.getByLabel(label, { exact: true }),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    // typeOver clicks into a field, selects its text, and types key by key.
    typeOver: async (field, text) => {
      await field.click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.type(text);
    },
    hasValue: (field, want) => eventually(async () => assert.equal(await field.inputValue(), want)),
    becomes: (want) => eventually(() => assert.equal(readFileSync(path(), "utf8"), want)),
    shows: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor(),
    // stop fails if a script of the page has thrown, or has reached for another host.
    stop: async () => {
      await context.close();
      server.kill();
      rmSync(folder, { recursive: true });
      if (faults.length > 0) throw new Error(faults.join("\n"));
    },
  };
}
