// The dialog that asks which file a new step is to include.

import { button, byId } from "./dom.js";
import { reasonFor } from "./notice.js";
import { render } from "./render.js";
import { post } from "./server.js";

const dialog = byId("part-dialog", HTMLDialogElement);
const path = byId("part-path", HTMLInputElement);
const problem = byId("part-problem", HTMLElement);

/**
 * @param {string} file The one that is to include the part.
 * @param {(path: string) => void} chosen Called only with a path that can be included there.
 */
export async function askForPart(file, chosen) {
  const showProblem = (/** @type {unknown} */ error) => Object.assign(problem, { textContent: reasonFor(error) });
  const accept = (/** @type {string} */ part) =>
    post("parts", { file, chosen: part }).then(() => {
      if (!dialog.open) return; // it was cancelled, or a first click has been answered
      dialog.close();
      chosen(part);
    }, showProblem);
  dialog.onsubmit = (event) => {
    event.preventDefault();
    void accept(path.value);
  };
  byId("part-cancel", HTMLButtonElement).onclick = () => dialog.close();
  [path.value, problem.textContent] = ["", ""];
  /** @type {string[]} */
  const offers = await post("parts", { file }).then(
    (response) => response.json(),
    (error) => showProblem(error) && [],
  );
  render(
    byId("part-offers", HTMLElement),
    offers.map((part) => button(part, () => accept(part))),
  );
  dialog.showModal();
}
