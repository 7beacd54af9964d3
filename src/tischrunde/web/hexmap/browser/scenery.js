// @ts-check
// Draws the picture under the hexes, and the shading that shows the game master where fog lies.
import { path, svg } from "./dom.js";
import { RADIUS, WIDTH, at, stamped } from "./geometry.js";

/** @typedef {{url: string, width: number, height: number, left: number, top: number}} Backdrop */
/** @typedef {{backdrop: Backdrop | null, brush: number | null, draggable: boolean,
 *   mastered: boolean, editing: boolean, fitting: boolean, tool: string | null,
 *   fighting: boolean}} Scenery */

/** Where a picture lies in the drawing. It hangs from the first hex's corner of the board, which
 * with flat tops is the upper right.
 * @type {(backdrop: Backdrop, turned: boolean) => import("./geometry.js").Box} */
export function boxOf(backdrop, turned) {
  const [x, y] = [backdrop.left * WIDTH, backdrop.top * WIDTH];
  const [width, height] = [backdrop.width * WIDTH, backdrop.height * WIDTH];
  const [left, top] = turned ? [y - WIDTH / 2, -x - RADIUS] : [x - WIDTH / 2, y - RADIUS];
  return {
    left,
    top,
    right: left + (turned ? height : width),
    bottom: top + (turned ? width : height),
  };
}

/** Keeps its element, so that the old picture stays until the new one has loaded.
 * @type {(layer: Element, backdrop: Backdrop | null, turned: boolean) => void} */
export function drawBackdrop(layer, backdrop, turned) {
  if (!backdrop) return layer.replaceChildren();
  const image = layer.firstElementChild ?? svg(layer, "image", { class: "upright" });
  const box = boxOf(backdrop, turned);
  const attributes = {
    href: backdrop.url,
    x: turned ? -box.bottom : box.left,
    y: turned ? box.left : box.top,
    width: backdrop.width * WIDTH,
    height: backdrop.height * WIDTH,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (image.getAttribute(name) !== `${value}`) image.setAttribute(name, `${value}`);
  }
}

/** @type {(layer: Element, rows: string[]) => void} */
export function drawVeil(layer, rows) {
  layer.replaceChildren();
  rows.forEach((symbols, row) => {
    const hexes = [...symbols].flatMap((symbol, column) =>
      symbol === "?" ? [at(column, row)] : [],
    );
    if (hexes.length) path(layer, "veil", stamped(hexes));
  });
}
