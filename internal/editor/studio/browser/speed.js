// Measures the time from a slider's move, and from a save, until the new model is drawn.
// Usage: node speed.js FILE PARAMETER, for a workflow without parts and a parameter with a range.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, start } from "./studio.js";

const [file, parameter] = process.argv.slice(2);
const text = readFileSync(file, "utf8");
const browser = await launch();
const { page, write, stop } = await start(browser, "timed.yaml", { files: { "timed.yaml": text } });
await page.waitForFunction(() => !document.getElementById("tally").textContent.includes("…"));

// The page gets nextPicture, which gives the time at which the next new model has been drawn to the last pixel.
await page.evaluate(async () => {
  const { watch } = await import("./state.js");
  const gl = document.getElementById("drawing").getContext("webgl2");
  let drawn = () => {};
  watch(["model"], () =>
    requestAnimationFrame(() => {
      const sent = Date.now();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      drawn({ sent, drawn: Date.now() });
    }),
  );
  window.nextPicture = () =>
    new Promise((resolve) => {
      drawn = resolve;
    });
});

function report(name, times) {
  const median = (key) => times.map((time) => time[key] - time.start).sort((a, b) => a - b)[times.length >> 1];
  console.log(`${name}: ${median("drawn")} ms to the picture, ${median("sent")} ms until WebGL has the commands`);
}

const moves = [];
for (let i = 0; i < 41; i++) {
  await sleep(60);
  const move = async (slider, share) => {
    const [start, picture] = [Date.now(), window.nextPicture()];
    slider.value = Number(slider.min) + share * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input"));
    return { start, ...(await picture) };
  };
  moves.push(await page.getByLabel(`${parameter}, as a slider`).evaluate(move, 0.3 + i / 100));
}
report("slider", moves);

const saves = [];
for (let i = 0; i < 11; i++) {
  await page.waitForFunction(() => !document.getElementById("tally").textContent.includes("…"));
  const picture = page.evaluate(() => window.nextPicture());
  await sleep(50);
  const start = Date.now();
  write(`${text}\n# ${i}\n`);
  saves.push({ start, ...(await picture) });
}
report("save", saves);
await stop();
await browser.close();
