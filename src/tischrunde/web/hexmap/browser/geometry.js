// @ts-check
// Hexes as points of the drawing, whose unit is a pixel at zoom 1.

/** @typedef {[q: number, r: number]} Hex */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

export const WIDTH = 60;
export const RADIUS = WIDTH / Math.sqrt(3);
export const ROW_HEIGHT = RADIUS * 1.5;

/** @type {(column: number, row: number) => Hex} */
export const at = (column, row) => [column - (row >> 1), row];

/** @type {(hex: Hex) => number} */
export const columnOf = ([q, r]) => q + (r >> 1);

/** @type {(a?: Hex | null, b?: Hex | null) => boolean} */
export const same = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @type {(hex: Hex) => Point} */
export const centre = ([q, r]) => ({ x: WIDTH * (q + r / 2), y: ROW_HEIGHT * r });

/** @type {(degrees: number, length: number) => Point} */
export function polar(degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

/** Flat tops are pointed ones, turned a quarter clockwise.
 * @type {(point: Point) => Point} */
export const turn = ({ x, y }) => ({ x: -y, y: x });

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

/** Looks random, but is the same on every screen.
 * @type {(column: number, row: number) => number} */
export function scatter(column, row) {
  const mixed = Math.imul(column + 1, 0x9e3779b1) ^ Math.imul(row + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 20;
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

/** @type {(box: Box, by: number) => Box} */
export const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

/** @type {(middle: Point, reach: number) => Box} */
export const squareAround = ({ x, y }, reach) =>
  grown({ left: x, top: y, right: x, bottom: y }, reach);

/** @type {(point: Point) => string} */
const pair = ({ x, y }) => `${Math.round(x * 100) / 100} ${Math.round(y * 100) / 100}`;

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

/** @type {(points: Point[]) => Box} */
export function boxOfPoints(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

/** What two boxes share, if anything. @type {(a: Box, b: Box) => Box | null} */
export function overlap(a, b) {
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
  return left <= right && top <= bottom ? { left, top, right, bottom } : null;
}

/** What only one of two lists has.
 * @template T @param {T[]} one @param {T[]} other @param {(item: T) => unknown} keyOf */
export function differing(one, other, keyOf = (item) => item) {
  if (one === other) return [];
  const [inOne, inOther] = [one, other].map((list) => new Set(list.map(keyOf)));
  return [
    ...one.filter((item) => !inOther.has(keyOf(item))),
    ...other.filter((item) => !inOne.has(keyOf(item))),
  ];
}

/** The hexes in which two boards of one size differ.
 * @type {(before: string[], after: string[]) => Hex[]} */
export const repainted = (before, after) =>
  after.flatMap((symbols, row) =>
    symbols === before[row]
      ? []
      : [...symbols].flatMap((symbol, column) =>
          symbol === before[row][column] ? [] : [at(column, row)],
        ),
  );
