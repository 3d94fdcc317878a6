// Prints what gltf-validator finds in a file, and fails on an error or a warning.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

validateBytes(new Uint8Array(readFileSync(process.argv[2]))).then(({ issues }) => {
  console.log(JSON.stringify(issues, null, 2));
  process.exitCode = issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
});
