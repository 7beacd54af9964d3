// @ts-check
// Which part of the shade a change has put out of date. Mostly it is the light of one torch.
import { UNKNOWN } from "./floor.js";
import { WIDTH, boxOfPoints, centre, differing, grown, overlap, repainted } from "./geometry.js";
import { litBox } from "./light.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./light.js").Setting} Setting */

// Soft edges and the rock's rim reach this far from the hex or wall that causes them.
const SPILL = 4 * WIDTH;

/** What shows everywhere. @type {(setting: Setting) => string} */
const mannerOf = ({ look, pictured, editing, bounds, lighting, rows, seen, veil }) =>
  JSON.stringify([
    [look, pictured, editing, bounds, lighting.dark, lighting.range, lighting.eyes.length > 0],
    [rows, seen, veil].map((grid) => [grid.length, grid[0]?.length]),
    [rows, veil].map((grid) => grid.some((row) => row.includes(UNKNOWN))),
  ]);

/** Whether a painting of one can be touched up to show the other.
 * @type {(before: Setting, after: Setting) => boolean} */
export const areAlike = (before, after) =>
  before.floor === after.floor && mannerOf(before) === mannerOf(after);

/** For two settings that are alike. @type {(before: Setting, after: Setting) => Box | null} */
export function staleBox(before, after) {
  const [was, is] = [before.lighting, after.lighting];
  const walls = differing(before.barriers, after.barriers);
  const casting = [
    ...walls.flatMap(([ax, ay, bx, by]) => [
      { x: ax, y: ay },
      { x: bx, y: by },
    ]),
    ...repainted(before.rows, after.rows).map(centre),
    ...differing(was.eyes, is.eyes, String).map(centre),
  ];
  // A light's shadows fall differently all around it.
  const near = casting.length ? boxOfPoints(casting) : null;
  const lights = [
    ...differing(was.lights, is.lights, String),
    ...is.lights.filter((light) => near && overlap(litBox(light), near)),
  ];
  const hexes = [...repainted(before.seen, after.seen), ...repainted(before.veil, after.veil)];
  const changed = [...casting, ...hexes.map(centre)];
  const boxes = [
    ...(changed.length ? [grown(boxOfPoints(changed), SPILL)] : []),
    ...lights.map((light) => grown(litBox(light), WIDTH)),
  ];
  return boxes.length ? boxOfPoints(boxes.flatMap(cornersOf)) : null;
}

/** @type {(box: Box) => import("./geometry.js").Point[]} */
export const cornersOf = ({ left, top, right, bottom }) => [
  { x: left, y: top },
  { x: right, y: bottom },
];
