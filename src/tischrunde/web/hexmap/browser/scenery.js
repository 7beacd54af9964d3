// @ts-check
// Draws the picture under the hexes, and the shading that shows the game master where fog lies.
import { path, svg } from "./dom.js";
import { RADIUS, WIDTH, at, stamped } from "./geometry.js";

/** @typedef {{url: string, width: number, height: number, left: number, top: number}} Backdrop */
/** @typedef {{backdrop: Backdrop | null, brush: number | null, draggable: boolean}} Scenery */

/** Keeps its element, so that the old picture stays until the new one has loaded.
 * @type {(layer: Element, backdrop: Backdrop | null) => void} */
export function drawBackdrop(layer, backdrop) {
  if (!backdrop) return layer.replaceChildren();
  const image = layer.firstElementChild ?? svg(layer, "image");
  const attributes = {
    href: backdrop.url,
    x: (backdrop.left - 0.5) * WIDTH,
    y: backdrop.top * WIDTH - RADIUS,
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
    const hexes = [...symbols].flatMap((symbol, column) => (symbol === "?" ? [at(column, row)] : []));
    if (hexes.length) path(layer, "veil", stamped(hexes));
  });
}
