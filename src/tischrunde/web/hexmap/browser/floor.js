// @ts-check
// The floor plan: walls cut through hexes, so each hex's floor reaches as far as the walls let it.
import {
  RADIUS,
  ROW_HEIGHT,
  WIDTH,
  at,
  boxOfPoints,
  centre,
  differing,
  grown,
  overlap,
  polar,
  repainted,
  squareAround,
  symbolAt,
} from "./geometry.js";
import { findPillars, shadowOf } from "./pillars.js";
import { Fan, boxAround, crosses } from "./rays.js";
import { SegmentIndex } from "./walls.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./walls.js").Segment} Segment */

export const [ROCK, UNKNOWN] = ["#", "?"];
const FOREST = "T";
const MOST_FANS = 600;

/** Clockwise from the east. @type {Hex[]} */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
// The far corners of a neighbour are this far from a hex's middle.
const FAR_CORNER = Math.hypot(1.5 * WIDTH, RADIUS / 2);
const FAR_ANGLE = (Math.atan2(RADIUS / 2, 1.5 * WIDTH) * 180) / Math.PI;
/** For each direction, the line around a hex's own ground, and that around its neighbour's too. */
const BORDERS = STEPS.map((_, way) => ({
  own: [polar(60 * way - 30, RADIUS), polar(60 * way + 30, RADIUS)],
  shared: [
    polar(60 * way - 30, 2 * RADIUS),
    polar(60 * way - FAR_ANGLE, FAR_CORNER),
    polar(60 * way + FAR_ANGLE, FAR_CORNER),
    polar(60 * way + 30, 2 * RADIUS),
  ],
}));

/** As in the rules, a wall through a hex's very middle leaves the hex on one side.
 * @type {(hex: Hex) => Point} */
function standpoint(hex) {
  const { x, y } = centre(hex);
  return { x: x + 1.3e-5 * WIDTH, y: y + 0.7e-5 * WIDTH };
}

/** @type {(hex: Hex) => Hex[]} */
export const neighbours = ([q, r]) => STEPS.map(([dq, dr]) => [q + dq, r + dr]);

/** @type {(middle: Point, offsets: Point[]) => Segment[]} */
const chain = ({ x, y }, offsets) =>
  offsets.slice(1).map((to, i) => [x + offsets[i].x, y + offsets[i].y, x + to.x, y + to.y]);

/** @type {(hex: Hex) => number} */
const keyOf = ([q, r]) => r * 1024 + q;

/** What is worked out about a hex is kept until something near it changes. */
export class Floor {
  /** @type {string[]} */
  rows = [];
  walls = new SegmentIndex([]);
  /** @type {import("./pillars.js").Pillar[]} */
  pillars = [];
  /** For each direction, whether a wall is in the way. @type {Map<number, boolean[]>} */
  #barred = new Map();
  /** @type {Map<number, Path2D | null>} */
  #cells = new Map();
  /** @type {Map<number, Segment[]>} */
  #faces = new Map();
  /** @type {Map<string, {origin: Point, reach: number, fan: Fan}>} */
  #fans = new Map();

  /** @param {boolean} hollowed Whether wall hexes are the rock around it, and not things on it.
   * @param {boolean} rimmed Whether the board's edge is rock too. */
  constructor(hollowed, rimmed) {
    this.hollowed = hollowed;
    this.rimmed = rimmed;
  }

  /** @param {string[]} rows @param {Segment[]} walls One that stays is the same array. */
  change(rows, walls) {
    const moved = differing(this.walls.all, walls);
    const resized = rows.length !== this.rows.length || rows[0].length !== this.rows[0].length;
    const touched = resized
      ? []
      : repainted(this.rows, rows).flatMap((hex) => [hex, ...neighbours(hex)]);
    this.rows = rows;
    for (const [ax, ay, bx, by] of resized ? [] : moved) {
      const [left, right, top, bottom] = [
        Math.min(ax, bx),
        Math.max(ax, bx),
        Math.min(ay, by),
        Math.max(ay, by),
      ];
      for (const hex of this.within(grown({ left, top, right, bottom }, FAR_CORNER)))
        touched.push(hex);
    }
    for (const known of [this.#barred, this.#cells, this.#faces]) {
      if (resized) known.clear();
      for (const hex of touched) known.delete(keyOf(hex));
    }
    const changed = grown(boxOfPoints(touched.map(centre)), 2 * WIDTH);
    for (const [key, { origin, reach }] of this.#fans) {
      if (resized || overlap(changed, squareAround(origin, reach))) this.#fans.delete(key);
    }
    this.walls.change(walls, moved);
    if (resized || touched.length) this.pillars = findPillars(rows, walls);
  }

  /** The hexes whose middles lie in a box. @param {Box} box @returns {Generator<Hex>} */
  *within({ left, top, right, bottom }) {
    const { rows } = this;
    const lastRow = Math.min(rows.length - 1, bottom / ROW_HEIGHT);
    for (let row = Math.max(0, Math.ceil(top / ROW_HEIGHT)); row <= lastRow; row++) {
      const shift = (row % 2) / 2;
      const last = Math.min(rows[0].length - 1, right / WIDTH - shift);
      for (let column = Math.max(0, Math.ceil(left / WIDTH - shift)); column <= last; column++) {
        yield at(column, row);
      }
    }
  }

  /** @param {Hex} hex */
  isSolid(hex) {
    const symbol = symbolAt(this.rows, hex);
    return !symbol || (this.hollowed && symbol === ROCK);
  }

  /** Whether it is floor that the viewer knows. @param {Hex} hex */
  has(hex) {
    return !this.isSolid(hex) && symbolAt(this.rows, hex) !== UNKNOWN;
  }

  /** The neighbours that no wall or shut door parts from a hex. @param {Hex} hex */
  adjoining(hex) {
    const barred = this.#barredFrom(hex);
    return neighbours(hex).filter((_, way) => !barred[way]);
  }

  /** @param {Hex} hex */
  #barredFrom(hex) {
    return kept(this.#barred, keyOf(hex), () => {
      const from = standpoint(hex);
      const walls = this.walls.near(from, WIDTH);
      return neighbours(hex).map((to) => walls.some((wall) => crosses(from, standpoint(to), wall)));
    });
  }

  /** Whether it is unknown, and a step away from known floor. @param {Hex} hex */
  isFrontier(hex) {
    const known = (/** @type {Hex} */ other) => this.has(other);
    const beside = symbolAt(this.rows, hex) === UNKNOWN && neighbours(hex).some(known);
    return beside && this.adjoining(hex).some(known);
  }

  /** The sides of hexes behind which rock begins, without a wall before it. @param {Box} box */
  facesIn(box) {
    if (!this.hollowed) return [];
    return [...this.within(box)].flatMap((hex) =>
      kept(this.#faces, keyOf(hex), () => this.#facesOf(hex)),
    );
  }

  /** @param {Hex} hex */
  #facesOf(hex) {
    if (!this.has(hex)) return [];
    return neighbours(hex).flatMap((other, way) => {
      const rock = this.isSolid(other) && (this.rimmed || symbolAt(this.rows, other));
      return rock && !this.#barredFrom(hex)[way] ? chain(centre(hex), BORDERS[way].own) : [];
    });
  }

  /** A hex and its neighbours, up to walls and rock. It is null where neither is near.
   * @param {Hex} hex */
  cell(hex) {
    return kept(this.#cells, keyOf(hex), () => {
      const [origin, around] = [standpoint(hex), neighbours(hex)];
      const walls = this.walls.near(origin, FAR_CORNER);
      if (!walls.length && around.every((other) => this.has(other))) return null;
      const borders = around.flatMap((other, way) => {
        const ends = this.isSolid(other) && !this.#barredFrom(hex)[way];
        return chain(origin, BORDERS[way][ends ? "own" : "shared"]);
      });
      return new Fan(origin, [...walls, ...borders], 24).path;
    });
  }

  /** What an eye or a light on a hex reaches. @param {Hex} hex @param {number} reach */
  fan(hex, reach) {
    if (this.#fans.size > MOST_FANS) this.#fans.clear();
    const made = kept(this.#fans, String([hex, reach]), () => {
      const origin = standpoint(hex);
      const box = squareAround(origin, reach + WIDTH);
      const pillars = this.pillars.filter(
        ({ x, y }) => Math.hypot(x - origin.x, y - origin.y) < reach,
      );
      const segments = [
        ...boxAround(origin, reach),
        ...this.walls.near(origin, reach),
        ...this.facesIn(box),
        ...this.#screens(origin, box),
        ...pillars.flatMap((pillar) => shadowOf(pillar, origin)),
      ];
      return { origin, reach, fan: new Fan(origin, segments, 180) };
    });
    return made.fan;
  }

  /** One sees into a forest or a wall hex, but not through: so a screen stands at its back.
   * @param {Point} origin @param {Box} box @returns {Generator<Segment>} */
  *#screens(origin, box) {
    for (const hex of this.within(box)) {
      const symbol = symbolAt(this.rows, hex);
      if (symbol !== FOREST && (symbol !== ROCK || this.hollowed)) continue;
      const { x, y } = centre(hex);
      if (Math.hypot(x - origin.x, y - origin.y) < 1) continue;
      const away = (Math.atan2(y - origin.y, x - origin.x) * 180) / Math.PI;
      yield* chain(
        { x, y },
        [-90, -30, 30, 90].map((turn) => polar(away + turn, RADIUS)),
      );
    }
  }
}

/** The box around all known floor, if there is any.
 * @type {(rows: string[], withoutRock: boolean) => Box | null} */
export function floorExtent(rows, withoutRock) {
  const floor = withoutRock ? /[^?#](.*[^?#])?/ : /[^?](.*[^?])?/;
  const ends = rows.flatMap((symbols, row) => {
    const found = floor.exec(symbols);
    return found ? [0, found[0].length - 1].map((i) => centre(at(found.index + i, row))) : [];
  });
  if (!ends.length) return null;
  const xs = ends.map(({ x }) => x);
  return {
    left: Math.min(...xs),
    top: ends[0].y,
    right: Math.max(...xs),
    bottom: ends[ends.length - 1].y,
  };
}

/** @template K, V @param {Map<K, V>} known @param {K} key @param {() => V} make */
function kept(known, key, make) {
  if (!known.has(key)) known.set(key, make());
  return /** @type {V} */ (known.get(key));
}
