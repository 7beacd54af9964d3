// @ts-check
// Draws the board, as one SVG path for each style in each block of hexes.
import { path } from "./dom.js";
import { HEXAGON, RADIUS, WIDTH, at, polygon, stamped } from "./geometry.js";

/** @typedef {import("./geometry.js").Hex} Hex */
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

/** @type {Record<string, {ground: string, features: Inks}>} */
const LOOKS = {
  "#": {
    ground: "wall",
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

// Three sides of each hex make the whole grid, with no line drawn twice.
const WESTERN_SIDES = `m0 ${RADIUS}l${-DX} ${-DY}v${-RADIUS}l${DX} ${-DY}`;

/** Looks random, but is the same on every screen.
 * @type {(column: number, row: number) => number} */
function scatter(column, row) {
  const mixed = Math.imul(column + 1, 0x9e3779b1) ^ Math.imul(row + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 20;
}

/** Ground and features are apart so that the reach can be tinted between them.
 * @type {(ground: Element, features: Element, rows: string[]) => void} */
export function drawTerrain(ground, features, rows) {
  ground.replaceChildren();
  features.replaceChildren();
  path(ground, "sheet", rim(rows));
  for (let top = 0; top < rows.length; top += BLOCK) {
    for (let left = 0; left < rows[0].length; left += BLOCK) {
      const below = new Map();
      const above = new Map();
      rows.slice(top, top + BLOCK).forEach((symbols, y) => {
        [...symbols.slice(left, left + BLOCK)].forEach((symbol, x) => {
          const hex = at(left + x, top + y);
          const chance = scatter(left + x, top + y);
          const look = LOOKS[symbol];
          if (look) stamp(below, look.ground, hex, HEXAGON);
          else if (chance % TONES) stamp(below, `tone-${chance % TONES} detail`, hex, HEXAGON);
          stamp(above, "grid-lines detail", hex, WESTERN_SIDES);
          for (const [ink, shapes] of Object.entries(look?.features ?? {})) {
            stamp(above, ink, hex, shapes[chance % shapes.length]);
          }
        });
      });
      for (const [ink, data] of below) path(ground, ink, data);
      for (const [ink, data] of above) path(features, ink, data);
    }
  }
}

/** @type {(inks: Map<string, string>, ink: string, hex: Hex, shape: string) => void} */
function stamp(inks, ink, hex, shape) {
  inks.set(ink, (inks.get(ink) ?? "") + stamped([hex], shape));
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
