// Takes the picture of the manual and the README.
import { fileURLToPath } from "node:url";
import { launch, repository, start } from "./studio.js";

const browser = await launch();
const { page, choose, stop } = await start(browser, "table.yaml", { viewport: { width: 1440, height: 810 } });
await choose("steps/3");
await page.locator("#tabs").getByText("Calls").click();
await page.waitForFunction(() => !document.getElementById("tally").textContent.includes("…"));
await page.screenshot({ path: fileURLToPath(new URL("docs/studio.png", repository)) });
await stop();
await browser.close();
