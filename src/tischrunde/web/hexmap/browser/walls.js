// @ts-check
// Thin walls: keeping them as changes arrive, finding those near a point, and drawing them.
import { svg } from "./dom.js";
import { WIDTH, polar, polyline, scatter } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {[ax: number, ay: number, bx: number, by: number]} Segment */
/** @typedef {{removed: string[], added: string[]}} WallChanges */

const CELL = 2 * WIDTH;
const BLOCK = 12 * WIDTH;
const CRAG = 20;
const ROUGHNESS = 3;

/** @type {(inHexes: number[]) => Segment} */
export const segmentOf = (inHexes) => /** @type {Segment} */ (inHexes.map((n) => n * WIDTH));

/** @type {(segment: Segment, point: Point) => Point} */
export function nearestOn([ax, ay, bx, by], { x, y }) {
  const [dx, dy] = [bx - ax, by - ay];
  const along = Math.max(
    0,
    Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0),
  );
  return { x: ax + dx * along, y: ay + dy * along };
}

/** @type {(point: Point, segment: Segment) => number} */
export function distanceTo(point, segment) {
  const { x, y } = nearestOn(segment, point);
  return Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2);
}

/** @type {(segments: Segment[]) => string} */
const strokes = (segments) =>
  segments.map((segment) => `M${segment.map((n) => +n.toFixed(1)).join(" ")}`).join("");

/** Segments, filed by where they lie. */
export class SegmentIndex {
  /** @type {Map<number, Set<Segment>>} */
  #cells = new Map();
  /** @type {Segment[]} */
  all = [];

  /** @param {Segment[]} segments */
  constructor(segments) {
    this.change(segments, segments);
  }

  /** @param {Segment[]} segments @param {Segment[]} moved Those that have come or gone. */
  change(segments, moved) {
    this.all = segments;
    for (const segment of moved) {
      for (const key of cellsOf(segment)) {
        const cell = this.#cells.get(key) ?? new Set();
        if (!cell.delete(segment)) this.#cells.set(key, cell.add(segment));
      }
    }
  }

  /** @param {Point} point @param {number} radius */
  near(point, radius) {
    // A segment is filed at points that lie a hex apart.
    const cell = (/** @type {number} */ at, /** @type {number} */ way) =>
      Math.floor((at + way * (radius + WIDTH / 2)) / CELL);
    /** @type {Set<Segment>} */
    const found = new Set();
    for (let column = cell(point.x, -1); column <= cell(point.x, 1); column++) {
      for (let row = cell(point.y, -1); row <= cell(point.y, 1); row++) {
        for (const segment of this.#cells.get(cellKey(column, row)) ?? []) found.add(segment);
      }
    }
    return [...found].filter((segment) => distanceTo(point, segment) <= radius);
  }
}

/** @type {(column: number, row: number) => number} */
const cellKey = (column, row) => column * 4096 + row;

/** @type {(segment: Segment) => Set<number>} */
function cellsOf([ax, ay, bx, by]) {
  const steps = Math.ceil(Math.hypot(bx - ax, by - ay) / WIDTH) || 1;
  const keys = new Set();
  for (let i = 0; i <= steps; i++) {
    const [x, y] = [ax + ((bx - ax) * i) / steps, ay + ((by - ay) * i) / steps];
    keys.add(cellKey(Math.floor(x / CELL), Math.floor(y / CELL)));
  }
  return keys;
}

export class Walls {
  /** @type {Map<string, Segment>} */
  #spelled = new Map();
  /** @type {Segment[]} */
  all = [];
  /** @type {SegmentIndex | null} */
  #index = null;

  /** @param {WallChanges} changes @param {boolean} afresh */
  change({ removed, added }, afresh) {
    if (afresh) this.#spelled.clear();
    for (const wall of removed) this.#spelled.delete(wall);
    for (const wall of added) this.#spelled.set(wall, segmentOf(wall.split(" ").map(Number)));
    this.all = [...this.#spelled.values()];
    this.#index = null;
  }

  /** @param {Point} point @param {number} radius */
  near(point, radius) {
    this.#index ??= new SegmentIndex(this.all);
    return this.#index.near(point, radius);
  }
}

/** A wall as rough rock. Each point strays by its place alone, so that walls still meet.
 * @type {(segment: Segment) => string} */
function hewn([ax, ay, bx, by]) {
  const steps = Math.ceil(Math.hypot(bx - ax, by - ay) / CRAG) || 1;
  const points = Array.from({ length: steps + 1 }, (_, i) => {
    const [x, y] = [ax + ((bx - ax) * i) / steps, ay + ((by - ay) * i) / steps];
    const chance = scatter(Math.round(x), Math.round(y));
    const stray = polar(chance, ROUGHNESS);
    return { x: x + stray.x, y: y + stray.y };
  });
  return polyline(points);
}

/** Draws in blocks, so that the browser skips those out of view, and a step changes only a few. */
export class WallDrawing {
  /** @type {Map<number, {walls: Segment[], paths: Element[]}>} */
  #blocks = new Map();
  #rough = false;

  /** @param {Element} layer */
  constructor(layer) {
    this.inks = ["wall-edge", "thin-wall"].map((ink) => svg(layer, "g", { class: ink }));
  }

  /** @param {Segment[]} segments One that stays is the same array. @param {boolean} rough */
  draw(segments, rough) {
    /** @type {Map<number, Segment[]>} */
    const sorted = new Map([...this.#blocks.keys()].map((key) => [key, []]));
    for (const wall of segments) {
      const key = cellKey(Math.floor(wall[0] / BLOCK), Math.floor(wall[1] / BLOCK));
      if (!sorted.has(key)) sorted.set(key, []);
      sorted.get(key)?.push(wall);
    }
    for (const [key, walls] of sorted) {
      const before = this.#blocks.get(key);
      const same =
        before?.walls.length === walls.length && walls.every((w, i) => w === before.walls[i]);
      if (same && rough === this.#rough) continue;
      const paths = before?.paths ?? this.inks.map((ink) => svg(ink, "path"));
      const data = rough ? walls.map(hewn).join("") : strokes(walls);
      for (const path of paths) path.setAttribute("d", data);
      this.#blocks.set(key, { walls, paths });
    }
    this.#rough = rough;
  }
}
