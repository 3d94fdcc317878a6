// Playing the calls one by one.

import { byId, count, trackStyle } from "./dom.js";
import { refresh } from "./refresh.js";
import { h, render } from "./render.js";
import { state, update, watch } from "./state.js";

const slider = byId("position", HTMLInputElement);
const playButton = byId("play", HTMLButtonElement);

/** Is another object for each time that playing starts, and null while it does not run. */
let playing = /** @type {object | null} */ (null);

/** @param {number} calls */
function showUpTo(calls) {
  update({ upTo: calls < (state.model?.calls ?? 0) ? calls : null });
}

/** @param {object | null} turn */
function setPlaying(turn) {
  playing = turn;
  Object.assign(playButton, { textContent: turn ? "❚❚" : "▶", ariaLabel: turn ? "Pause" : "Play the calls" });
}

async function play() {
  const [slowest, whole] = [250, 8000];
  const turn = {};
  setPlaying(turn);
  for (showUpTo(state.upTo ?? 0); playing === turn; ) {
    if (state.upTo === null || !state.view?.model) return setPlaying(null);
    await Promise.all([refresh(), new Promise((resolve) => setTimeout(resolve, Math.min(slowest, whole / (state.model?.calls || 1))))]);
    if (playing === turn) showUpTo((state.upTo ?? Infinity) + 1);
  }
}

function paint() {
  const { calls = 0, shown = 0, last = null } = state.model ?? {};
  Object.assign(slider, { max: String(calls), value: String(state.upTo ?? calls) });
  slider.style.cssText = trackStyle(slider.valueAsNumber, 0, calls);
  // The label is about the model on show, which follows the slider a moment later.
  render(byId("played", HTMLElement), shown < calls ? [h("b", {}, `${shown} of ${calls} `), last && `${last.tool} ${last.subject}`] : [count(calls, "call")]);
}

export function startScrubber() {
  slider.oninput = () => {
    setPlaying(null);
    showUpTo(slider.valueAsNumber);
  };
  playButton.onclick = () => (playing ? setPlaying(null) : play());
  watch(["model", "upTo"], paint);
  let followed = 0;
  watch(["model"], () => {
    const { number = 0, step = "", subject = "" } = state.model?.last ?? {};
    if (number > 0 && number !== followed) update({ selection: { step, number, subject, objects: [subject] } });
    followed = number;
    if (state.upTo !== null && state.upTo >= (state.model?.calls ?? 0)) update({ upTo: null }); // other inputs have made the calls fewer
  });
}
