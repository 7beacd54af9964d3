// @ts-check
// Keyboard control: a cursor on the hexes, and what a screen reader says about it.
import { at, columnOf, same, symbolAt } from "./geometry.js";
import { fixtureOn } from "./objects.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./index.js").MapView} MapView */

export const ZOOM_STEP = 1.3;

/** Up and down keep the column, so four keys reach every hex.
 * @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(surface: HTMLElement, view: MapView) => void} */
export function watchKeys(surface, view) {
  surface.addEventListener("focus", () => {
    if (surface.matches(":focus-visible") && view.ready) view.moveCursor(view.cursor);
  });
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !view.ready) return;
    const { key } = event;
    const { cursor, camera } = view;
    if (key in ARROWS) {
      const [right, down] = ARROWS[key];
      const [columns, rows] = camera.turned ? [down, -right] : [right, down];
      const next = at(columnOf(cursor) + columns, cursor[1] + rows);
      view.moveCursor(symbolAt(view.parts.rows, next) ? next : cursor);
    } else if (key === "Enter" || key === " ") {
      // The second pick of a hex confirms the first, so a held key must not repeat.
      if (!event.repeat) view.pick(cursor, view.cursorObject ?? fixtureOn(view.parts, cursor));
    } else if (key.toLowerCase() === "n") view.moveCursor(nextFigure(view, event.shiftKey));
    else if (key.toLowerCase() === "o") nextObject(view, event.shiftKey);
    else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
    else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") camera.fit();
    else return;
    event.preventDefault();
  });
}

/** @type {(view: MapView, backwards: boolean) => Hex} */
function nextFigure({ parts, cursor }, backwards) {
  const taken = parts.tokens.filter((token) => !token.state).map((token) => token.at);
  const places = [...new Map(taken.map((hex) => [String(hex), hex])).values()];
  if (backwards) places.reverse();
  return places[(places.findIndex((hex) => same(hex, cursor)) + 1) % places.length] ?? cursor;
}

/** @type {(view: MapView, backwards: boolean) => void} */
function nextObject(view, backwards) {
  const objects = backwards ? [...view.parts.objects].reverse() : view.parts.objects;
  const last = objects.findIndex(({ id }) => id === view.cursorObject?.id);
  const next = objects[(last + 1) % objects.length];
  // A door may stand on the board's very edge.
  if (next) view.moveCursor(symbolAt(view.parts.rows, next.at) ? next.at : view.cursor, next);
}

/** @type {(view: MapView, hex: Hex) => string} */
export function describe({ parts, labels, reach, cursorObject }, hex) {
  const pieces = [...parts.tokens, ...parts.objects, ...parts.markers];
  const here = cursorObject ? [cursorObject] : pieces.filter((piece) => same(piece.at, hex));
  return [
    ...here.map((piece) => piece.title),
    same(parts.overlay.target, hex) && parts.overlay.badge,
    labels.terrain[symbolAt(parts.rows, hex) ?? ""],
    reach.has(hex) && labels.reachable,
    parts.overlay.options.some((option) => same(option, hex)) && labels.option,
    `${labels.column} ${columnOf(hex) + 1}`,
    `${labels.row} ${hex[1] + 1}`,
  ]
    .filter(Boolean)
    .join(", ");
}
