// The numbers that a slider and the arrow keys stop at.

/** @import {Parameter} from "./types.js" */

/** The most stops that a slider has. It has more pixels than that, so each can be hit. */
const mostStops = 120;

/**
 * Returns the least of 1, 2, 5, 10, 20 and so on, or of 0.1, 0.2 and so on, that is at least some number.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

/** @param {Parameter} parameter It has both ends. */
function sliderStep({ type, least = 0, most = 0 }) {
  const step = most > least ? roundStep((most - least) / mostStops) : 1;
  return type === "int" ? Math.max(step, 1) : step;
}

/** @type {(parameter: Parameter, number: number) => number} */
function clamp({ type, least = -Infinity, most = Infinity }, number) {
  const [low, high] = type === "int" ? [Math.ceil(least), Math.floor(most)] : [least, most];
  return Math.min(Math.max(Number(number.toPrecision(15)), low), high);
}

/**
 * Returns the stop of a slider that is nearest to a position: a round number, or an end of the range.
 * @type {(parameter: Parameter, position: number) => number}
 */
export function nearestStop(parameter, position) {
  const step = sliderStep(parameter);
  const stops = [parameter.least ?? 0, parameter.most ?? 0, Math.round(position / step) * step].map((stop) => clamp(parameter, stop));
  return stops.reduce((best, stop) => (Math.abs(stop - position) < Math.abs(best - position) ? stop : best));
}

/** The step of each parameter without a range. It is chosen once, so that it does not grow on the way from 0.09 to 0.1. */
const steps = /** @type {Map<string, number>} */ (new Map());

/**
 * Returns the next round number above or below a value, within the parameter's range.
 * @type {(parameter: Parameter, value: number, direction: number) => number} direction is 1 or -1.
 */
export function nextStop(parameter, value, direction) {
  const { name, type, least, most } = parameter;
  if (!steps.has(name)) steps.set(name, value === 0 ? 0.1 : 10 ** Math.min(Math.floor(Math.log10(Math.abs(value)) - 0.5), 0));
  const step = type === "int" ? 1 : least !== undefined && most !== undefined ? sliderStep(parameter) : (steps.get(name) ?? 1);
  return clamp(parameter, direction * (Math.floor((direction * value) / step + 1e-9) + 1) * step);
}
