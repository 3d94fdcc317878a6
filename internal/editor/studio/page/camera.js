// A camera without perspective, as in a technical drawing. Z is up, and the front is the side towards -Y.

/** @import {Box, Vec} from "./types.js" */

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec, times: number) => Vec} */
export const plus = (a, b, times) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(box: Box) => Vec} */
export const sizeOf = (box) => plus(box[1], box[0], -1);

const degree = Math.PI / 180;

/**
 * The degrees from the front towards the side, and above the floor, under the names that the server's pictures have.
 * @type {Record<string, [number, number]>}
 */
export const standardViews = { iso: [36, 26], front: [0, 0], side: [90, 0], top: [0, 90] };

export class Camera {
  azimuth = 36;
  elevation = 26;
  /** @type {Vec} */
  target = [0, 0, 0];
  /** Pixels in a metre. */
  scale = 100;
  width = 1;
  height = 1;

  /** @returns {{right: Vec, up: Vec, back: Vec}} back points at the viewer. */
  axes() {
    const [sinA, cosA] = [Math.sin(this.azimuth * degree), Math.cos(this.azimuth * degree)];
    const [sinE, cosE] = [Math.sin(this.elevation * degree), Math.cos(this.elevation * degree)];
    return { right: [cosA, sinA, 0], up: [-sinA * sinE, cosA * sinE, cosE], back: [sinA * cosE, -cosA * cosE, sinE] };
  }

  /**
   * @param {Vec} point
   * @returns {[number, number]} Pixels from the top left corner.
   */
  project(point) {
    const { right, up } = this.axes();
    const relative = plus(point, this.target, -1);
    return [this.width / 2 + dot(relative, right) * this.scale, this.height / 2 - dot(relative, up) * this.scale];
  }

  /** @param {Box} box */
  fit(box) {
    const { right, up } = this.axes();
    const size = sizeOf(box);
    const extent = (/** @type {Vec} */ along) =>
      Math.max(dot(size, [Math.abs(along[0]), Math.abs(along[1]), Math.abs(along[2])]), 1e-3 * Math.hypot(...size), 1e-9);
    this.target = plus(box[0], size, 0.5);
    this.scale = 0.68 * Math.min(this.width / extent(right), this.height / extent(up));
  }

  /** @type {(x: number, y: number) => void} */
  orbit = (x, y) => {
    this.azimuth -= 0.4 * x;
    this.elevation = Math.max(-90, Math.min(90, this.elevation + 0.4 * y));
  };

  /** @type {(x: number, y: number) => void} */
  pan = (x, y) => {
    const { right, up } = this.axes();
    this.target = plus(plus(this.target, right, -x / this.scale), up, y / this.scale);
  };

  /**
   * Zooms, and keeps the point under a pixel where it is.
   * @type {(factor: number, x: number, y: number) => void}
   */
  zoom = (factor, x, y) => {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = Math.max(1e-6, Math.min(1e9, this.scale * factor));
    this.pan(x - this.width / 2, y - this.height / 2);
  };

  /**
   * Returns the matrix from the world to WebGL's clip space, by columns.
   * @param {number} reach How far from the target anything can lie.
   */
  matrix(reach) {
    const { right, up, back } = this.axes();
    const rows = [
      plus([0, 0, 0], right, (2 * this.scale) / this.width),
      plus([0, 0, 0], up, (2 * this.scale) / this.height),
      plus([0, 0, 0], back, -1 / reach),
    ];
    const column = (/** @type {0 | 1 | 2} */ axis) => [...rows.map((row) => row[axis]), 0];
    return new Float32Array([...column(0), ...column(1), ...column(2), ...rows.map((row) => -dot(row, this.target)), 1]);
  }
}
