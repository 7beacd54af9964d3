// @ts-check
// Draws the board, as one SVG path for each style in each block of hexes.
import { path, svg } from "./dom.js";
import {
  HEXAGON,
  RADIUS,
  WIDTH,
  at,
  centre,
  polygon,
  polyline,
  scatter,
  turn,
} from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Record<string, string[]>} Inks Class names, each with shapes that a hex picks from. */

// The browser skips blocks that are out of view, which it cannot do for one huge path.
const BLOCK = 20;
const TONES = 4;
// How far a slanted side of a hex runs and rises.
const [DX, DY] = [WIDTH / 2, RADIUS / 2];

/** A relative shape ends where it began, so that the next can follow.
 * @type {(x: number, y: number, closed: string) => string} */
const put = (x, y, closed) => `m${x} ${y}${closed}m${-x} ${-y}`;
/** @type {(x: number, y: number) => string} */
const fir = (x, y) => put(x, y, "l5.5 9h-2.5l5.5 9h-7.3v3.5h-2.4v-3.5h-7.3l5.5-9h-2.5z");
/** @type {(x: number, y: number, size: number) => string} */
const stone = (x, y, size) =>
  put(x, y, `l${size / 2} ${-size}l${size} ${-size / 4}l${size * 0.75} ${size * 1.25}z`);
/** @type {(x: number, y: number) => string} */
const wave = (x, y) => `m${x} ${y}q3.5-4.5 7 0t7 0t7 0m${-x - 21} ${-y}`;

/** Features stand upright, unless they `lie` and turn with their hex.
 * @type {Record<string, {ground: string, features: Inks, lie?: boolean}>} */
const LOOKS = {
  "#": {
    ground: "wall",
    lie: true,
    features: { "wall-top": [`m0 -1.5${polygon(6, RADIUS - 7)}`] },
  },
  ":": {
    ground: "rough",
    features: {
      "stones detail": [
        stone(-17, -3, 5) + stone(3, -9, 4) + stone(-3, 14, 6) + stone(13, 4, 3),
        stone(-9, -9, 6) + stone(7, 4, 5) + stone(-18, 7, 3) + stone(-5, 17, 4),
      ],
    },
  },
  T: {
    ground: "forest",
    features: {
      "far-trees detail": [fir(1, -23), fir(-10, -18) + fir(11, -17)],
      "trees detail": [fir(-11, -7) + fir(11, -5), fir(0, -3)],
    },
  },
  "?": { ground: "unknown", features: {} },
  "~": {
    ground: "water",
    features: { "waves detail": [wave(-16, -6) + wave(-5, 8), wave(-5, -7) + wave(-16, 7)] },
  },
};

/** What lies about on one in so many hexes of open ground.
 * @type {Record<string, {every: number, shapes: string[]}>} */
const LITTER = {
  cave: {
    every: 3,
    shapes: [
      stone(-14, 9, 3) + stone(-5, 13, 1.5),
      stone(8, -8, 2.5),
      stone(-9, -11, 2) + stone(10, 10, 3.5) + stone(3, 15, 1.5),
      stone(-19, 0, 2),
    ],
  },
  masonry: {
    every: 11,
    shapes: ["m-30 4l11 3l5-6l9 4m-9-4l2-7", "m12-27l-4 10l6 6l-3 8", "m16 25l-5-9l-9-1l-3-6"],
  },
};

// Three sides of each hex make the whole grid, with no line drawn twice.
const WESTERN_SIDES = `m0 ${RADIUS}l${-DX} ${-DY}v${-RADIUS}l${DX} ${-DY}`;

/** Ground and features are apart so that the reach can be tinted between them.
 * @type {(ground: Element, features: Element, rows: string[], style: string, turned: boolean)
 *   => void} */
export function drawTerrain(ground, features, rows, style, turned) {
  ground.replaceChildren();
  features.replaceChildren();
  path(ground, "sheet", rim(rows));
  const grid = svg(features, "g");
  const upright = svg(features, "g", { class: "upright" });
  const litter = LITTER[style];
  for (let top = 0; top < rows.length; top += BLOCK) {
    for (let left = 0; left < rows[0].length; left += BLOCK) {
      const below = new Map();
      const lines = new Map();
      const above = new Map();
      rows.slice(top, top + BLOCK).forEach((symbols, y) => {
        [...symbols.slice(left, left + BLOCK)].forEach((symbol, x) => {
          const middle = centre(at(left + x, top + y));
          const chance = scatter(left + x, top + y);
          const look = LOOKS[symbol];
          if (look) stamp(below, look.ground, middle, HEXAGON);
          else if (chance % TONES) stamp(below, `tone-${chance % TONES} detail`, middle, HEXAGON);
          stamp(lines, "grid-lines detail", middle, WESTERN_SIDES);
          if (!look && litter && chance % litter.every === 0) {
            stamp(
              lines,
              "litter detail",
              middle,
              litter.shapes[(chance >> 4) % litter.shapes.length],
            );
          }
          for (const [ink, shapes] of Object.entries(look?.features ?? {})) {
            const [inks, place] = look.lie
              ? [lines, middle]
              : [above, turned ? turn(middle) : middle];
            stamp(inks, ink, place, shapes[chance % shapes.length]);
          }
        });
      });
      for (const [ink, data] of below) path(ground, ink, data);
      for (const [ink, data] of lines) path(grid, ink, data);
      for (const [ink, data] of above) path(upright, ink, data);
    }
  }
}

/** @type {(inks: Map<string, string>, ink: string, place: Point, shape: string) => void} */
function stamp(inks, ink, place, shape) {
  inks.set(ink, (inks.get(ink) ?? "") + polyline([place]) + shape);
}

/** The board's outline, clockwise from the first hex's upper left corner.
 * @type {(rows: string[]) => string} */
function rim(rows) {
  const width = rows[0].length;
  const shifts = rows.slice(1).map((_, row) => (row % 2 ? -DX : DX));
  return [
    `M${-DX} ${-DY}`,
    `l${DX} ${-DY}l${DX} ${DY}`.repeat(width),
    `v${RADIUS}`,
    ...shifts.map((shift) => `l${shift} ${DY}v${RADIUS}`),
    `l${-DX} ${DY}l${-DX} ${-DY}`.repeat(width),
    ...shifts.reverse().map((shift) => `v${-RADIUS}l${-shift} ${-DY}`),
    "z",
  ].join("");
}
