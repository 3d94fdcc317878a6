// Moving the camera by pointer, wheel and keys.

/** @import {Camera} from "./camera.js" */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{moved: () => void, clicked: (x: number, y: number) => void}} on
 */
export function steer(canvas, camera, on) {
  const clickSlack = 4;
  /** @type {{x: number, y: number, travelled: number} | null} */
  let held = null;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    held = { x: event.clientX, y: event.clientY, travelled: 0 };
  };
  canvas.onpointermove = (event) => {
    if (!held) return;
    const [x, y] = [event.clientX - held.x, event.clientY - held.y];
    held = { x: event.clientX, y: event.clientY, travelled: held.travelled + Math.hypot(x, y) };
    (event.shiftKey || event.buttons !== 1 ? camera.pan : camera.orbit)(x, y);
    on.moved();
  };
  canvas.onpointerup = (event) => {
    if (held && held.travelled < clickSlack && event.button === 0) on.clicked(event.offsetX, event.offsetY);
    held = null;
  };
  canvas.onpointercancel = () => {
    held = null;
  };
  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0015 : 0.05)), event.offsetX, event.offsetY);
    on.moved();
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
  canvas.onkeydown = (event) => {
    const [x = 0, y = 0] = { ArrowLeft: [-25, 0], ArrowRight: [25, 0], ArrowUp: [0, -25], ArrowDown: [0, 25] }[event.key] ?? [];
    const factor = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || (!factor && !x && !y)) return;
    event.preventDefault();
    if (factor) camera.zoom(factor, camera.width / 2, camera.height / 2);
    else (event.shiftKey ? camera.pan : camera.orbit)(x, y);
    on.moved();
  };
}
