// @ts-check
// Pillars: small rings of wall around a hex of rock. A player's view has only the side they saw.
import { svg } from "./dom.js";
import { WIDTH, centre, hexAt, symbolAt } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./walls.js").Segment} Segment */
/** @typedef {Point & {radius: number, ring: Segment[]}} Pillar */

const THICKEST = 0.5 * WIDTH;
const LONGEST_SIDE = 0.3 * WIDTH;
const ROUNDNESS = 0.88;
const HEX_HALF = 0.54 * WIDTH;

/** @type {WeakMap<Segment, {hex: import("./geometry.js").Hex, key: string} | null>} */
const homes = new WeakMap();

/** The hex in which a wall begins, if it is short enough for a pillar. @param {Segment} wall */
function homeOf(wall) {
  if (!homes.has(wall)) {
    const [ax, ay, bx, by] = wall;
    const hex = hexAt({ x: ax, y: ay });
    homes.set(wall, Math.hypot(bx - ax, by - ay) > LONGEST_SIDE ? null : { hex, key: String(hex) });
  }
  return homes.get(wall);
}

/** @type {(rows: string[], walls: Segment[]) => Pillar[]} */
export function findPillars(rows, walls) {
  /** @type {Map<string, Point & {ring: Segment[]}>} */
  const rings = new Map();
  for (const wall of walls) {
    const home = homeOf(wall);
    if (!home || !"#?".includes(symbolAt(rows, home.hex) ?? ".")) continue;
    if (!rings.has(home.key)) rings.set(home.key, { ...centre(home.hex), ring: [] });
    rings.get(home.key)?.ring.push(wall);
  }
  return [...rings.values()].flatMap(({ x, y, ring }) => {
    const radii = ring.flatMap(([ax, ay, bx, by]) => [
      Math.hypot(ax - x, ay - y),
      Math.hypot(bx - x, by - y),
    ]);
    const radius = Math.max(...radii);
    const round = ring.length > 2 && radius < THICKEST && Math.min(...radii) > ROUNDNESS * radius;
    return round ? [{ x, y, radius, ring }] : [];
  });
}

/** By the rules its whole hex bars sight, so its shadow flares out to that width.
 * @type {(pillar: Pillar, origin: Point) => Segment[]} */
export function shadowOf({ x, y, radius }, origin) {
  const far = Math.hypot(x - origin.x, y - origin.y);
  const [dx, dy] = [(x - origin.x) / far, (y - origin.y) / far];
  const depth = 0.8 * WIDTH;
  const flare = (HEX_HALF * (far + depth)) / far;
  const point = (/** @type {number} */ back, /** @type {number} */ aside) =>
    /** @type {[number, number]} */ ([x + dx * back - dy * aside, y + dy * back + dx * aside]);
  return [
    [...point(depth, -flare), ...point(0, -radius)],
    [...point(0, -radius), ...point(0, radius)],
    [...point(0, radius), ...point(depth, flare)],
  ];
}

/** @type {(layer: Element, pillars: Pillar[]) => void} */
export function drawPillars(layer, pillars) {
  layer.replaceChildren();
  for (const { x, y, radius } of pillars) {
    svg(layer, "circle", { class: "pillar", cx: x, cy: y, r: radius + 1 });
    svg(layer, "circle", { class: "pillar-top", cx: x, cy: y, r: radius * 0.66 });
  }
}
