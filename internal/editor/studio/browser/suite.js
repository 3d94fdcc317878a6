// Gives the tests of one file a browser to share.
import { after, before, test } from "node:test";
import { launch, start } from "./studio.js";

// suite returns a function that declares a test with a studio of its own.
export function suite(browserFlags) {
  let browser;
  before(async () => {
    browser = await launch(browserFlags);
  });
  after(() => browser.close());
  return (name, file, options, run) =>
    test(name, async () => {
      const studio = await start(browser, file, options);
      try {
        await run(studio);
      } finally {
        await studio.stop();
      }
    });
}
