// Taking the inputs away: as a command, or as a params file.

import { byId } from "./dom.js";
import { complain, reasonFor, say } from "./notice.js";
import { post } from "./server.js";
import { state } from "./state.js";

/** It asks anew, since the last view may be that of earlier inputs. */
async function copyCommand() {
  /** @type {string} */
  const command = await (await post("command", { inputs: state.inputs })).json();
  await navigator.clipboard.writeText(command).then(
    () => say(`Copied: ${command}`),
    () => say(`The command is: ${command}`),
  );
}

export function startSaving() {
  byId("copy", HTMLButtonElement).onclick = () => copyCommand().catch(complain);

  const dialog = byId("save-dialog", HTMLDialogElement);
  const name = byId("save-name", HTMLInputElement);
  const confirm = byId("save-confirm", HTMLButtonElement);
  const ask = (/** @type {string} */ problem, /** @type {string} */ verb) => {
    byId("save-problem", HTMLElement).textContent = problem;
    confirm.textContent = verb;
  };
  name.oninput = () => ask("", "Save");
  byId("save-cancel", HTMLButtonElement).onclick = () => dialog.close();
  byId("save", HTMLButtonElement).onclick = () => {
    name.value ||= `${state.structure?.file.replace(/^.*[\\/]|\.[^.]*$/g, "")}.params.yaml`;
    ask("", "Save");
    dialog.showModal();
  };
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    try {
      /** @type {{exists: boolean}} */
      const answer = await (await post("save", { inputs: state.inputs, name: name.value, mayReplace: confirm.textContent === "Replace" })).json();
      if (answer.exists) return ask(`${name.value} is there already. Replacing it drops the values and comments that it has now.`, "Replace");
      dialog.close();
      say(`Saved ${name.value}${state.inputs.confidence === "high" ? "" : ". A params file holds values only, so it does not choose the optional steps."}`);
    } catch (error) {
      ask(reasonFor(error), "Save");
    }
  };
}
