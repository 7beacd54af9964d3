// @ts-check
// The canvases between the ground and the walls. They are painted a little larger than the screen,
// and while the camera moves they are only shifted, so a drag costs no painting.
import { html } from "./dom.js";
import { boxOfPoints, overlap } from "./geometry.js";
import { Painter } from "./light.js";
import { areAlike, cornersOf, staleBox } from "./stale.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./light.js").Setting} Setting */

const OVERSCAN = 0.2;
const MOST_PIXELS = 0.8e6;
// Light is soft and changes with every step, so it gets a quarter of the rock's pixels.
const SOFTNESS = 2;
const SETTLE_MS = 150;

export class Shade {
  /** @type {Setting | null} */
  #setting = null;
  /** Where the camera stood at the last painting, and the size of what was painted. */
  #painted = { x: 0, y: 0, zoom: 1, width: 0, height: 0 };
  #scratch = document.createElement("canvas");
  /** The part of the drawing that is painted. @type {Box | null} */
  #box = null;
  #settling = 0;

  /** @param {HTMLElement} surface @param {import("./camera.js").Camera} camera */
  constructor(surface, camera) {
    this.camera = camera;
    this.root = html(surface, "div", { class: "hexmap-shade" });
    this.sheet = html(this.root, "div");
    [this.light, this.rock] = [1, 2].map(
      () => /** @type {HTMLCanvasElement} */ (html(this.sheet, "canvas", { width: 0, height: 0 })),
    );
  }

  /** @param {Setting | null} setting */
  show(setting) {
    const before = this.#setting;
    this.#setting = setting;
    if (!setting) return this.close();
    if (!before || !this.#box || !areAlike(before, setting)) return this.#paint();
    const stale = staleBox(before, setting);
    const part = stale && overlap(stale, this.#box);
    if (part) this.#paintPart(part, setting, setting.outline !== before.outline);
  }

  /** Call it when the camera has moved, or the screen has changed its size. */
  follow() {
    if (!this.#setting) return;
    const { left, top, right, bottom } = this.#shift();
    const { clientWidth, clientHeight } = this.root;
    clearTimeout(this.#settling);
    if (left > 0 || top > 0 || right < clientWidth || bottom < clientHeight) this.#paint();
    else if (this.camera.zoom !== this.#painted.zoom) {
      this.#settling = setTimeout(() => this.#paint(), SETTLE_MS);
    }
  }

  close() {
    clearTimeout(this.#settling);
    // Safari frees a canvas's memory only when it shrinks.
    for (const canvas of [this.light, this.#scratch, this.rock]) canvas.width = canvas.height = 0;
    this.#setting = this.#box = null;
  }

  /** Moves the painting with the camera, and gives its box on the screen. */
  #shift() {
    const { camera } = this;
    const { x, y, zoom, width, height } = this.#painted;
    const scale = camera.zoom / zoom;
    const [left, top] = [camera.x - x * scale, camera.y - y * scale];
    this.sheet.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
    return { left, top, right: left + width * scale, bottom: top + height * scale };
  }

  /** Paints all that the camera shows now, and a margin around it. */
  #paint() {
    const { camera, root } = this;
    const [dx, dy] = [root.clientWidth, root.clientHeight].map((side) =>
      Math.ceil(side * OVERSCAN),
    );
    const [width, height] = [root.clientWidth + 2 * dx, root.clientHeight + 2 * dy];
    this.#painted = { x: camera.x + dx, y: camera.y + dy, zoom: camera.zoom, width, height };
    this.#box = null;
    if (!this.#setting || !width || !height) return;
    const density = Math.min(devicePixelRatio, 1.25, Math.sqrt(MOST_PIXELS / (width * height)));
    for (const canvas of [this.light, this.#scratch]) this.#prepare(canvas, density / SOFTNESS);
    this.#prepare(this.rock, density);
    const corners = cornersOf({ left: -dx, top: -dy, right: width - dx, bottom: height - dy });
    this.#box = boxOfPoints(corners.map((corner) => camera.toDrawing(corner)));
    this.#paintPart(this.#box, this.#setting, true);
    Object.assign(this.sheet.style, { width: `${width}px`, height: `${height}px` });
    this.#shift();
  }

  /** @param {Box} box @param {Setting} setting @param {boolean} withRock */
  #paintPart(box, setting, withRock) {
    const pens = [this.light, this.#scratch, this.rock].map(penOf);
    for (const pen of pens) {
      pen.save();
      clipToWholePixels(pen, box);
    }
    const painter = new Painter(pens, box, setting);
    painter.paintLight();
    if (withRock) painter.paintRock();
    for (const pen of pens) pen.restore();
  }

  /** Sizes a canvas, and makes it take the drawing's coordinates.
   * @param {HTMLCanvasElement} canvas @param {number} density */
  #prepare(canvas, density) {
    const { x, y, zoom, width, height } = this.#painted;
    const size = [Math.round(width * density), Math.round(height * density)];
    if (String([canvas.width, canvas.height]) !== String(size))
      [canvas.width, canvas.height] = size;
    const pen = penOf(canvas);
    pen.resetTransform();
    pen.scale(canvas.width / width, canvas.height / height);
    pen.translate(x, y);
    pen.scale(zoom, zoom);
    if (this.camera.turned) pen.rotate(Math.PI / 2);
  }
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A pixel that is only partly painted anew would show as a seam.
 * @type {(pen: CanvasRenderingContext2D, box: Box) => void} */
function clipToWholePixels(pen, box) {
  const transform = pen.getTransform();
  const pixels = boxOfPoints(cornersOf(box).map((corner) => transform.transformPoint(corner)));
  const [left, top] = [pixels.left, pixels.top].map(Math.floor);
  pen.resetTransform();
  pen.beginPath();
  pen.rect(left, top, Math.ceil(pixels.right) - left, Math.ceil(pixels.bottom) - top);
  pen.clip();
  pen.setTransform(transform);
}
