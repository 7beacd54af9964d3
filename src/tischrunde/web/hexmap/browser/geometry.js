// @ts-check
// Hexes as points of the drawing, whose unit is a pixel at zoom 1.

/** @typedef {[q: number, r: number]} Hex */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

export const WIDTH = 60;
export const RADIUS = WIDTH / Math.sqrt(3);
const ROW_HEIGHT = RADIUS * 1.5;

/** @type {(column: number, row: number) => Hex} */
export const at = (column, row) => [column - (row >> 1), row];

/** @type {(hex: Hex) => number} */
export const columnOf = ([q, r]) => q + (r >> 1);

/** @type {(a?: Hex | null, b?: Hex | null) => boolean} */
export const same = (a, b) => String(a) === String(b);

/** @type {(hex: Hex) => Point} */
export const centre = ([q, r]) => ({ x: WIDTH * (q + r / 2), y: ROW_HEIGHT * r });

/** @type {(degrees: number, length: number) => Point} */
export function polar(degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

/** The hex under a point: the nearer of the candidates in the rows above and below it.
 * @type {(point: Point) => Hex} */
export function hexAt({ x, y }) {
  const above = Math.floor(y / ROW_HEIGHT);
  const [a, b] = [above, above + 1].map(
    (r) => /** @type {Hex} */ ([Math.round(x / WIDTH - r / 2), r]),
  );
  const away = (/** @type {Hex} */ hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y);
  return away(a) <= away(b) ? a : b;
}

/** The terrain symbol, or undefined beyond the edge.
 * @type {(rows: string[], hex: Hex) => string | undefined} */
export const symbolAt = (rows, hex) => rows[hex[1]]?.[columnOf(hex)];

/** @type {(rows: string[]) => Box} */
export function extent(rows) {
  return {
    left: -WIDTH / 2,
    top: -RADIUS,
    right: WIDTH * (rows[0].length - (rows.length > 1 ? 0 : 0.5)),
    bottom: ROW_HEIGHT * (rows.length - 1) + RADIUS,
  };
}

/** @type {(point: Point) => string} */
const pair = ({ x, y }) => `${+x.toFixed(2)} ${+y.toFixed(2)}`;

/** @type {(points: Point[]) => string} */
export const polyline = (points) => points.map((p, i) => (i ? "L" : "M") + pair(p)).join("");

/** Path data for a regular polygon, relative to the current point, which is its middle.
 * @type {(corners: number, radius: number, firstCorner?: number) => string} */
export function polygon(corners, radius, firstCorner = -90) {
  let last = { x: 0, y: 0 };
  let data = "";
  for (let i = 0; i < corners; i++) {
    const next = polar(firstCorner + (360 * i) / corners, radius);
    data += (i ? "l" : "m") + pair({ x: next.x - last.x, y: next.y - last.y });
    last = next;
  }
  return data + "z";
}

export const HEXAGON = polygon(6, RADIUS);

/** One path that repeats a relative shape on each hex.
 * @type {(hexes: Hex[], shape?: string) => string} */
export const stamped = (hexes, shape = HEXAGON) =>
  hexes.map((hex) => `M${pair(centre(hex))}${shape}`).join("");
