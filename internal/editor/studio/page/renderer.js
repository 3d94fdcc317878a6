// Draws a model with WebGL 2. All objects share three buffers, so any number of them takes at most four draw calls.

import { dot, plus, sizeOf } from "./camera.js";
import { fragmentShader, marks, marksInRow, passes, vertexShader } from "./shaders.js";

/** @import {Camera} from "./camera.js" */
/** @import {Box, Model, Vec} from "./types.js" */

const vertexSize = 20;

/** @typedef {{array: WebGLVertexArrayObject, vertices: WebGLBuffer}} Mesh */

export class Renderer {
  /** The metres between the lines of the grid. */
  spacing = 1;
  #gl;
  #program;
  #model;
  #grid;
  #triangles;
  #edges;
  #counts = { triangles: 0, edges: 0, grid: 0 };
  /** @type {Vec} */
  #floorDisc = [0, 0, 1];
  /** @type {Box[]} */
  #boxes = [];
  #hasChosen = false;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [kind, source] of /** @type {[number, string][]} */ ([
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    this.#model = this.#newMesh();
    this.#grid = this.#newMesh();
    this.#triangles = gl.createBuffer();
    this.#edges = gl.createBuffer();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @returns {Mesh} */
  #newMesh() {
    const gl = this.#gl;
    const mesh = { array: gl.createVertexArray(), vertices: gl.createBuffer() };
    gl.bindVertexArray(mesh.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh.vertices);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, vertexSize, 0);
    gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_INT, vertexSize, 12);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, vertexSize, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    return mesh;
  }

  /** @type {(target: number, buffer: WebGLBuffer, data: Uint8Array | undefined) => void} */
  #upload = (target, buffer, data) => {
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, data ?? null, this.#gl.DYNAMIC_DRAW);
  };

  /** @param {Model} model */
  setModel({ buffers, sizes, bounds, objects }) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#model.array);
    this.#upload(gl.ARRAY_BUFFER, this.#model.vertices, buffers[0]);
    this.#upload(gl.ELEMENT_ARRAY_BUFFER, this.#triangles, buffers[1]);
    this.#upload(gl.ELEMENT_ARRAY_BUFFER, this.#edges, buffers[2]);
    Object.assign(this.#counts, { triangles: sizes[1] / 4, edges: sizes[2] / 4 });
    if (bounds) this.#setGrid(bounds);
    this.#boxes = [...(bounds ? [bounds] : []), ...objects.filter((object) => object.isCutter).map((object) => object.bounds)];
  }

  /** @param {Box} bounds */
  #setGrid(bounds) {
    const radius = Math.max(1.25 * Math.hypot(...sizeOf(bounds)), 1e-6);
    const power = 10 ** Math.floor(Math.log10(radius / 5));
    this.spacing = radius / power > 25 ? 5 * power : power;
    const [x, y] = plus(bounds[0], sizeOf(bounds), 0.5);
    this.#floorDisc = [x, y, radius];
    const lines = Math.ceil(radius / this.spacing);
    const data = new DataView(new ArrayBuffer((2 * lines + 1) * 4 * vertexSize));
    let offset = 0;
    const put = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ line) => {
      data.setFloat32(offset, x, true);
      data.setFloat32(offset + 4, y, true);
      data.setUint8(offset + 19, line === 0 ? 130 : 48); // the axes are darker
      offset += vertexSize;
    };
    for (let i = -lines; i <= lines; i++) {
      const [column, row] = [Math.round(x / this.spacing) + i, Math.round(y / this.spacing) + i];
      for (const side of [-radius, radius]) put(column * this.spacing, y + side, column);
      for (const side of [-radius, radius]) put(x + side, row * this.spacing, row);
    }
    this.#upload(this.#gl.ARRAY_BUFFER, this.#grid.vertices, new Uint8Array(data.buffer));
    this.#counts.grid = offset / vertexSize;
  }

  /** @param {number[]} ofObjects */
  setMarks(ofObjects) {
    this.#hasChosen = ofObjects.some((mark) => mark & marks.chosen);
    const gl = this.#gl;
    const rows = Math.floor(ofObjects.length / marksInRow) + 1;
    const data = new Uint8Array(rows * marksInRow);
    data.set(ofObjects);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8UI, marksInRow, rows, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, data);
  }

  /** @param {string} name */
  #uniform(name) {
    return this.#gl.getUniformLocation(this.#program, name);
  }

  /** @param {Camera} camera */
  #begin(camera) {
    const gl = this.#gl;
    const distances = this.#boxes.map((box) => Math.hypot(...plus(box[0], camera.target, -1)) + Math.hypot(...sizeOf(box)));
    gl.uniformMatrix4fv(this.#uniform("camera"), false, camera.matrix(distances.reduce((a, b) => Math.max(a, b), 0) + 2 * this.#floorDisc[2]));
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.bindVertexArray(this.#model.array);
  }

  /** @param {number} pass */
  #drawObjects(pass) {
    const gl = this.#gl;
    const isEdges = pass === passes.edges || pass === passes.hidden;
    gl.uniform1i(this.#uniform("pass"), pass);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, isEdges ? this.#edges : this.#triangles);
    gl.drawElements(isEdges ? gl.LINES : gl.TRIANGLES, isEdges ? this.#counts.edges : this.#counts.triangles, gl.UNSIGNED_INT, 0);
  }

  /**
   * @param {Camera} camera
   * @param {{accent: number[], ink: number[]}} colors
   */
  draw(camera, colors) {
    const gl = this.#gl;
    const { right, up, back } = camera.axes();
    const lamp = plus(plus(back, up, 1), right, -0.6); // above the viewer's left shoulder
    gl.uniform3fv(this.#uniform("lamp"), plus([0, 0, 0], lamp, 1 / Math.sqrt(dot(lamp, lamp))));
    gl.uniform3fv(this.#uniform("accent"), colors.accent);
    gl.uniform3fv(this.#uniform("ink"), colors.ink);
    gl.uniform3fv(this.#uniform("floorDisc"), this.#floorDisc);
    this.#begin(camera);
    gl.uniform1i(this.#uniform("pass"), passes.grid);
    gl.bindVertexArray(this.#grid.array);
    gl.enable(gl.BLEND);
    gl.depthMask(false); // so that it never shows through what lies on the floor
    gl.drawArrays(gl.LINES, 0, this.#counts.grid);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.bindVertexArray(this.#model.array);
    this.#drawObjects(passes.faces);
    this.#drawObjects(passes.edges);
    if (!this.#hasChosen) return;
    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    this.#drawObjects(passes.hidden);
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
  }

  /**
   * Returns the position of the object at a pixel, or -1. It draws the numbers off the screen, where no smoothing mixes them.
   * @type {(camera: Camera, x: number, y: number) => number}
   */
  pick = (camera, x, y) => {
    const gl = this.#gl;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const frame = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
    const stores = /** @type {[number, number][]} */ ([
      [gl.RGBA8, gl.COLOR_ATTACHMENT0],
      [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ]).map(([format, attachment]) => {
      const store = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, store);
      return store;
    });
    this.#begin(camera);
    this.#drawObjects(passes.numbers);
    const pixel = new Uint8Array(4);
    gl.readPixels(Math.floor((x / camera.width) * width), Math.floor((1 - y / camera.height) * height), 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    gl.deleteFramebuffer(frame);
    for (const store of stores) gl.deleteRenderbuffer(store);
    return new DataView(pixel.buffer).getUint32(0, true) - 1;
  };
}
