// The inputs live in the page's address, so that a reload or a second tab keeps them.

import { state, update, watch } from "./state.js";

/** @import {Inputs} from "./types.js" */

const prefix = "set.";

/** @returns {Inputs | null} */
export function readAddress() {
  const entries = new URLSearchParams(location.hash.slice(1));
  if (entries.size === 0) return null;
  const set = [...entries].filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]);
  const [variant, prompt] = [entries.get("variant") ?? "", entries.get("prompt") ?? ""];
  return { set: Object.fromEntries(set), freed: entries.getAll("freed"), variant, prompt, confidence: entries.get("confidence") ?? "high" };
}

function writeAddress() {
  const { set, freed, variant, prompt, confidence } = state.inputs;
  const entries = new URLSearchParams(Object.entries(set).map(([name, text]) => [prefix + name, text]));
  for (const name of freed) entries.append("freed", name);
  if (variant) entries.set("variant", variant);
  if (prompt) entries.set("prompt", prompt);
  // An address without any entry means the starting inputs, and not the defaults.
  if (confidence !== "high" || entries.size === 0) entries.set("confidence", confidence);
  history.replaceState(null, "", state.inputs === state.view?.start ? location.pathname : `#${entries}`);
}

export function startAddress() {
  let timer = 0;
  watch(["inputs"], () => {
    clearTimeout(timer);
    if (state.inputs === state.view?.start) writeAddress();
    else timer = setTimeout(writeAddress, 100); // browsers limit how often an address may change
  });
  addEventListener("hashchange", () => update({ inputs: readAddress() ?? state.view?.start ?? state.inputs }));
}
