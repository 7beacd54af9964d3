// @ts-check
// Draws the preview of a move: reach, the proposed move, the target and the line of fire.
import { path, svg, translate, uprightOn } from "./dom.js";
import { RADIUS, WIDTH, centre, hexAt, polar, polygon, polyline, same, stamped } from "./geometry.js";
import { drawArrow, sideClass, sideShape } from "./tokens.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {[q: number, r: number, previousQ: number, previousR: number, near: boolean]} Step */
/** @typedef {{removed: Hex[], added: Step[]}} ReachChanges */
/** @typedef {{path: Hex[], facing: number | null, target: Hex | null, badge: string,
 *   line: [Hex, Hex] | null, endangered: Hex[], options: Hex[], object: string | null}} Overlay */

export const INNER_HEXAGON = polygon(6, RADIUS - 3);

/** For each side of a hex: the step across it, and its two ends as seen from the middle. */
const SIDES = [0, 60, 120, 180, 240, 300].map((angle) => ({
  across: hexAt(polar(angle, WIDTH)),
  ends: [angle - 30, angle + 30].map((degrees) => polar(degrees, RADIUS)),
}));

/** A number for each hex of any map, which is far quicker to look up than a text.
 * @type {(q: number, r: number) => number} */
const keyOf = (q, r) => q * 0x10000 + r;

export class Reach {
  /** @type {Map<number, Step>} */
  steps = new Map();

  /** @param {ReachChanges} changes @param {boolean} complete Whether they start from nothing. */
  change({ removed, added }, complete) {
    if (complete) this.steps.clear();
    for (const hex of removed) this.steps.delete(keyOf(...hex));
    for (const step of added) this.steps.set(keyOf(step[0], step[1]), step);
  }

  /** @param {Hex} hex */
  has(hex) {
    return this.steps.has(keyOf(...hex));
  }

  /** From the mover's hex to `goal`; just `goal` if that is out of reach.
   * @param {Hex} goal */
  wayTo(goal) {
    const way = [goal];
    for (let step; (step = this.steps.get(keyOf(...way[0]))); ) {
      const previous = /** @type {Hex} */ ([step[2], step[3]]);
      // Without a mouse the server sends no ways, and names the mover's own hex each time.
      const beside = SIDES.some(({ across }) => same([step[0] + across[0], step[1] + across[1]], previous));
      if (!beside || way.some((hex) => same(hex, previous))) break;
      way.unshift(previous);
    }
    return way;
  }

  /** Walls cut through hexes and darkness hides a tint, so in a dungeon dots show in its place.
   * @param {Element} layer @param {Element} dots */
  draw(layer, dots) {
    layer.replaceChildren();
    dots.replaceChildren();
    for (const near of [false, true]) {
      const zone = [...this.steps.values()].filter((step) => step[4] === near);
      const hexes = zone.map(([q, r]) => /** @type {Hex} */ ([q, r]));
      path(layer, near ? "reach-near" : "reach-far", stamped(hexes));
      path(dots, near ? "dot-near" : "dot-far", stamped(hexes, polygon(8, near ? 6.5 : 4.5)));
    }
    path(layer, "reach-border", this.#border());
  }

  /** The sides that lead out of reach, so that the limit does not rest on a tint alone. */
  #border() {
    const steps = [...this.steps.values()];
    const origins = steps.map((step) => keyOf(step[2], step[3]));
    const inside = new Set([...this.steps.keys(), ...origins]);
    let data = "";
    for (const [q, r] of steps) {
      const { x, y } = centre([q, r]);
      for (const { across, ends } of SIDES) {
        if (inside.has(keyOf(q + across[0], r + across[1]))) continue;
        data += polyline(ends.map((end) => ({ x: x + end.x, y: y + end.y })));
      }
    }
    return data;
  }
}

/** @type {(layer: Element, way: Hex[]) => void} */
export function drawPreview(layer, way) {
  layer.replaceChildren();
  path(layer, "way preview", polyline(way.map(centre)));
  path(layer, "hovered", stamped(way.slice(-1), INNER_HEXAGON));
}

/** @param {Element} under @param {Element} over Layers under and over the tokens.
 * @param {Overlay} overlay @param {import("./tokens.js").Token[]} tokens
 * @param {boolean} turned */
export function drawOverlay(under, over, overlay, tokens, turned) {
  under.replaceChildren();
  over.replaceChildren();
  path(under, "options", stamped(overlay.options, INNER_HEXAGON));
  path(under, "endangered", stamped(overlay.endangered, INNER_HEXAGON));
  if (overlay.target) path(under, "target", stamped([overlay.target], INNER_HEXAGON));
  if (overlay.line) path(under, "line-of-fire", polyline(overlay.line.map(centre)));
  const end = overlay.path.at(-1);
  if (end) {
    const mover = tokens.find((token) => !token.state && same(token.at, overlay.path[0]));
    const side = mover?.side ?? 0;
    path(under, "way", polyline(overlay.path.map(centre)));
    const transform = translate(centre(end));
    const ghost = svg(under, "g", { class: `ghost ${sideClass(side)}`, transform });
    if (overlay.facing !== null) drawArrow(ghost, overlay.facing);
    if (overlay.path.length > 1) path(ghost, "body upright", sideShape(side));
  }
  const anchor = overlay.target ?? end;
  if (!anchor || !overlay.badge) return;
  const taken = (/** @type {number[]} */ [dq, dr]) =>
    tokens.some((token) => !token.state && same(token.at, [anchor[0] + dq, anchor[1] + dr]));
  const free = (/** @type {Spot} */ spot) => !spot.covers.some(taken);
  drawBadge(over, anchor, overlay.badge, (turned ? TURNED_SPOTS : SPOTS).find(free));
}

/** Where a badge can stand, the best first: above or below, leaning left or right. */
const SPOTS = [
  { down: -1, right: 0, covers: [[0, -1], [1, -1]] },
  { down: 1, right: 0, covers: [[-1, 1], [0, 1]] },
  { down: -1, right: 1, covers: [[1, -1]] },
  { down: -1, right: -1, covers: [[0, -1]] },
  { down: 1, right: 1, covers: [[0, 1]] },
  { down: 1, right: -1, covers: [[-1, 1]] },
];
/** With flat tops, a hex lies straight above and below. */
const TURNED_SPOTS = [
  { down: -1, right: 0, covers: [[-1, 0]] },
  { down: 1, right: 0, covers: [[1, 0]] },
];
/** @typedef {(typeof SPOTS)[number]} Spot */

/** @type {(layer: Element, hex: Hex, text: string, spot?: Spot) => void} */
export function drawBadge(layer, hex, text, { down, right } = SPOTS[0]) {
  const transform = translate({ x: 14 * right, y: 27 * down });
  const place = svg(uprightOn(layer, hex), "g", { transform });
  const badge = svg(place, "g", { class: "badge" });
  // Estimated, because text cannot be measured while the map is hidden.
  const width = 24 + 8.4 * text.length;
  const middle = { x: right * (width / 2 - 16), y: 20 * down };
  svg(badge, "rect", { x: middle.x - width / 2, y: middle.y - 14, width, height: 28, rx: 14 });
  path(badge, "", `M-6 ${7 * down}h12L0 0z`);
  svg(badge, "text", middle, text);
}
