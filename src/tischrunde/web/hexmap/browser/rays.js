// @ts-check
// What can be seen from a point, as a polygon.
import { squareAround } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./walls.js").Segment} Segment */

// Rays pass this far, in radians, on both sides of each corner.
const GRAZE = 1e-4;

/** How far along a ray from the origin a segment's line lies, in lengths of the ray.
 * @type {(origin: Point, dx: number, dy: number, segment: Segment) => number} */
const along = ({ x, y }, dx, dy, [ax, ay, bx, by]) =>
  ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (dx * (by - ay) - dy * (bx - ax));

/** @type {(from: Point, to: Point, segment: Segment) => boolean} */
export function crosses(from, to, segment) {
  const [ax, ay, bx, by] = segment;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const sides =
    (dx * (ay - from.y) - dy * (ax - from.x)) * (dx * (by - from.y) - dy * (bx - from.x));
  const share = along(from, dx, dy, segment);
  return sides <= 0 && share >= 0 && share <= 1;
}

/** The sides of a square around a point. @type {(middle: Point, reach: number) => Segment[]} */
export function boxAround(middle, reach) {
  const { left, top, right, bottom } = squareAround(middle, reach);
  return [
    [left, top, right, top],
    [right, top, right, bottom],
    [right, bottom, left, bottom],
    [left, bottom, left, top],
  ];
}

/** The index of the first number that is not below `value`.
 * @type {(sorted: Float64Array, value: number) => number} */
function firstFrom(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** All that is in view from a point. Each segment meets only the rays between its ends. */
export class Fan {
  path = new Path2D();
  /** @type {Float64Array} */
  #angles;
  /** For each ray, the segment that ends it. @type {Segment[]} */
  #stops = [];

  /** @param {Point} origin @param {Segment[]} segments They must surround it.
   * @param {number} spokes Further rays, which find the places where segments cross. */
  constructor(origin, segments, spokes) {
    this.origin = origin;
    const { x, y } = origin;
    const spans = segments.map(([ax, ay, bx, by]) => [
      Math.atan2(ay - y, ax - x),
      Math.atan2(by - y, bx - x),
    ]);
    const grazing = [...new Set(spans.flat())].flatMap((angle) => [angle - GRAZE, angle + GRAZE]);
    const even = Array.from({ length: spokes }, (_, i) => Math.PI * ((2 * i + 1) / spokes - 1));
    const wrapped = grazing.map((a) =>
      Math.abs(a) > Math.PI ? a - Math.sign(a) * 2 * Math.PI : a,
    );
    const angles = (this.#angles = Float64Array.from([...wrapped, ...even]).sort());
    const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)];
    const lengths = angles.map(() => Infinity);
    const stops = this.#stops;
    segments.forEach((segment, index) => {
      const [low, high] = [Math.min(...spans[index]), Math.max(...spans[index])];
      const [first, last] = [firstFrom(angles, low), firstFrom(angles, high)];
      const [from, to] = high - low > Math.PI ? [last, first + angles.length] : [first, last];
      for (let step = from; step < to; step++) {
        const ray = step % angles.length;
        const length = along(origin, cosines[ray], sines[ray], segment);
        if (length >= 0 && length < lengths[ray]) [lengths[ray], stops[ray]] = [length, segment];
      }
    });
    lengths.forEach((length, ray) => {
      const straight = stops[ray] === stops[ray - 1] && stops[ray] === stops[ray + 1];
      if (stops[ray] && !straight)
        this.path.lineTo(x + length * cosines[ray], y + length * sines[ray]);
    });
  }

  /** @param {Point} point */
  contains({ x, y }) {
    const [dx, dy] = [x - this.origin.x, y - this.origin.y];
    const stop = this.#stops[firstFrom(this.#angles, Math.atan2(dy, dx)) % this.#angles.length];
    return Math.hypot(dx, dy) < 1 || along(this.origin, dx, dy, stop ?? [0, 0, 0, 0]) >= 1;
  }
}
