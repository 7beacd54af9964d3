// @ts-check
// The map's SVG drawings. Like the shade they are a little larger than the screen, and while the
// camera moves they are only shifted, until an edge would show or the camera rests.
import { svg } from "./dom.js";
import { WIDTH } from "./geometry.js";

const OVERSCAN = 96;
const MOST_STRETCH = 1.3;
const SETTLE_MS = 150;
// With hexes narrower than this many pixels, grid and trees are only noise, and slow.
const DETAIL_WIDTH = 14;

export class Drawings {
  /** @type {{sheet: SVGElement, group: SVGElement}[]} */
  #all = [];
  /** Where the camera stood at the last painting. */
  #painted = { x: 0, y: 0, zoom: 1, turned: false };
  #screen = { width: 0, height: 0 };
  #settling = 0;

  /** @param {HTMLElement} surface @param {import("./camera.js").Camera} camera */
  constructor(surface, camera) {
    this.surface = surface;
    this.camera = camera;
    surface.style.setProperty("--overscan", `${OVERSCAN}px`);
  }

  /** Puts a drawing on top, and gives the group to draw in.
   * @param {Record<string, string>} attributes */
  add(attributes = {}) {
    const sheet = svg(this.surface, "svg", attributes);
    const group = svg(sheet, "g");
    this.#all.push({ sheet, group });
    return group;
  }

  /** Call it when the screen has changed its size. */
  measure() {
    this.#screen = { width: this.surface.clientWidth, height: this.surface.clientHeight };
    this.paint();
  }

  /** Call it when the camera has moved. */
  follow() {
    const [camera, painted, { width, height }] = [this.camera, this.#painted, this.#screen];
    const scale = camera.zoom / painted.zoom;
    const [x, y] = [camera.x - painted.x * scale, camera.y - painted.y * scale];
    /** @type {(shift: number, length: number) => boolean} */
    const covers = (shift, length) =>
      shift <= OVERSCAN * scale && shift + (length + OVERSCAN) * scale >= length;
    const alike = camera.turned === painted.turned && scale < MOST_STRETCH;
    if (!(alike && covers(x, width) && covers(y, height))) return this.paint();
    for (const { sheet } of this.#all) sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.paint(), SETTLE_MS);
  }

  paint() {
    const { x, y, zoom, turned, transform } = this.camera;
    clearTimeout(this.#settling);
    this.#painted = { x, y, zoom, turned };
    const place = `translate(${OVERSCAN} ${OVERSCAN}) ${transform}`;
    for (const { sheet, group } of this.#all) {
      sheet.style.transform = "";
      if (group.getAttribute("transform") !== place) group.setAttribute("transform", place);
    }
    const [{ group: land }, ...others] = this.#all;
    land.classList.toggle("distant", zoom * WIDTH < DETAIL_WIDTH);
    // Numbers stay readable however small the hexes get.
    for (const { group } of others) group.style.setProperty("--legible", `${Math.max(1, 1 / zoom)}`);
  }

  close() {
    clearTimeout(this.#settling);
  }
}
