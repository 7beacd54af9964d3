// @ts-check
// Soft and hard shapes on a canvas, which keep to their side of the walls.
import { ROW_HEIGHT, WIDTH, centre, grown, squareAround } from "./geometry.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./floor.js").Floor} Floor */
/** @typedef {[hexes: number, strength: number][]} Falloff By distance. */
/** @typedef {(strength: number) => string} Colouring Gives red, green and blue. */

export const VOID = "15 14 12";
/** It fills its hex, and is nearly gone at the middle of the next. @type {Falloff} */
const PATCH = [
  [0, 1],
  [0.52, 1],
  [0.7, 0.62],
  [0.86, 0.24],
  [1, 0.07],
  [1.2, 0],
];

/** @type {(falloff: Falloff) => number} */
export const reachOf = (falloff) => falloff[falloff.length - 1][0] * WIDTH;

/** @type {(box: Box) => [number, number, number, number]} */
export const rectangle = ({ left, top, right, bottom }) => [left, top, right - left, bottom - top];

export class Brush {
  /** @param {CanvasRenderingContext2D} pen @param {Box} box What it shows of the drawing.
   * @param {Floor} floor */
  constructor(pen, box, floor) {
    this.pen = pen;
    this.whole = rectangle(grown(box, WIDTH));
    this.floor = floor;
    const { a, b } = pen.getTransform();
    this.pixel = 1 / Math.hypot(a, b);
  }

  /** @param {boolean} on Whether what follows takes paint away. */
  erase(on) {
    this.pen.globalCompositeOperation = on ? "destination-out" : "source-over";
  }

  /** @param {string} colour @param {number} opacity */
  flood(colour, opacity = 1) {
    this.pen.fillStyle = `rgb(${colour} / ${opacity})`;
    this.pen.fillRect(...this.whole);
  }

  /** Fills a shape, or else all, with what fades around a hex.
   * @param {Hex} hex @param {Falloff} falloff @param {Path2D | null} [shape]
   * @param {Colouring} colouring */
  glow(hex, falloff, shape, colouring = () => VOID) {
    const [{ pen }, middle, reach] = [this, centre(hex), reachOf(falloff)];
    const gradient = pen.createRadialGradient(middle.x, middle.y, 0, middle.x, middle.y, reach);
    for (const [hexes, strength] of falloff) {
      gradient.addColorStop((hexes * WIDTH) / reach, `rgb(${colouring(strength)} / ${strength})`);
    }
    pen.fillStyle = gradient;
    if (shape) pen.fill(shape);
    else pen.fillRect(...rectangle(squareAround(middle, reach)));
  }

  /** A soft spot. @param {Hex} hex @param {Falloff} falloff */
  patch(hex, falloff = PATCH) {
    this.glow(hex, falloff, this.floor.cell(hex));
  }

  /** A hex's floor. The pieces overlap by a pixel, so that no seam shows. @param {Hex} hex */
  tile(hex) {
    const [{ pen, pixel }, { x, y }, cell] = [this, centre(hex), this.floor.cell(hex)];
    const [dx, dy] = [WIDTH / 2 + pixel, ROW_HEIGHT / 2 + pixel];
    pen.fillStyle = "#000";
    if (cell) pen.fill(cell);
    else pen.fillRect(x - dx, y - dy, 2 * dx, 2 * dy);
  }

  /** The floor of those hexes that belong, with a soft edge where no wall bounds it.
   * @param {Hex[]} hexes @param {(hex: Hex) => boolean} belongs */
  area(hexes, belongs) {
    const { floor } = this;
    for (const hex of hexes) {
      if (!floor.has(hex) || !belongs(hex)) continue;
      if (floor.adjoining(hex).some((other) => !floor.isSolid(other) && !belongs(other)))
        this.patch(hex);
      else this.tile(hex);
    }
  }

  /** Lays all that another brush has painted on this one's canvas.
   * @param {Brush} other @param {number} opacity */
  lay(other, opacity) {
    const { pen } = this;
    pen.save();
    pen.resetTransform();
    pen.globalAlpha = opacity;
    pen.drawImage(other.pen.canvas, 0, 0);
    pen.restore();
  }

  clear() {
    this.pen.clearRect(...this.whole);
    this.erase(false);
  }
}
