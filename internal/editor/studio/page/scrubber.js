// Playing the calls one by one.

import { byId, count, fill, make, paintSlider } from "./dom.js";
import { refresh } from "./refresh.js";
import { nodeAt, state, update, watch } from "./state.js";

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
  const { calls = 0, last = null } = state.model ?? {};
  slider.max = String(calls);
  slider.value = String(state.upTo ?? calls);
  paintSlider(slider);
  const position = state.upTo !== null && make("b", {}, `${last?.number ?? 0} of ${calls} `);
  fill(byId("played", HTMLElement), position, position ? last && `${last.tool} ${last.subject}` : count(calls, "call"));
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
    const last = state.model?.last;
    if (last && last.number !== followed) update({ selection: { node: nodeAt(last.node)?.id ?? "", call: last.number, objects: [last.subject] } });
    followed = last?.number ?? 0;
  });
}
