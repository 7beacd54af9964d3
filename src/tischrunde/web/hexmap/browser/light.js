// @ts-check
// Paints what lies over the ground: darkness, light, the unknown, and the rock around the rooms.
//
// Light casts its shadows from the walls, which looks right. But the rules decide by hexes, so
// wherever a hex's middle comes out other than they say, a soft patch corrects it.
import { Brush, VOID, reachOf, rectangle } from "./brushes.js";
import { UNKNOWN, neighbours } from "./floor.js";
import { WIDTH, centre, grown, overlap, squareAround, stamped, symbolAt } from "./geometry.js";

/** @typedef {import("./brushes.js").Falloff} Falloff */
/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {[at: Hex, radius: number]} Light */
/** @typedef {{dark: boolean, lights: Light[], eyes: Hex[], range: number}} Lighting */
/** @typedef {import("./walls.js").Segment} Segment */
/** @typedef {{floor: import("./floor.js").Floor, rows: string[], barriers: Segment[],
 *   outline: Segment[], lighting: Lighting, seen: string[], veil: string[], look: string,
 *   pictured: boolean, editing: boolean, bounds: Box}} Setting
 *   The floor changes in place, so `rows` and `barriers` keep what it held.
 *   Without rows in `seen`, all is in view. Beyond `bounds` no ground catches light. */

const NIGHT = "12 15 22";
/** The rock beside a wall, and further out. @type {Record<string, [rim: string, rock: string]>} */
const ROCKS = {
  country: ["#4a4136", "51 44 35"],
  cave: ["#271f18", VOID],
  masonry: ["#25221e", VOID],
};
// Who builds needs the hexes on the rock too, unless they are too small to see.
const ROCK_GRID = "#3a352d";
const MOST_GRID_HEXES = 8000;
const STRIDE = 4 * WIDTH;
const RIM = 0.72 * WIDTH;
/** @type {Falloff} */
const RIM_FADE = [
  [0, 1],
  [1.1, 1],
  [2.2, 0],
];
/** @type {Falloff} */
const DEEP = [
  [0, 1],
  [0.45, 1],
  [0.85, 0],
];
// A picture has its own walls, which are thicker than a line.
const PICTURED_WALL = 0.36 * WIDTH;

// How much of the ground the shade hides.
const REMEMBERED = 0.46;
const VEILED = 0.24;
/** In the dark: for the party, and for one who sees all. A drawn floor is very light. */
const DARK = { drawn: [0.79, 0.7], pictured: [0.7, 0.52] };
/** How much of the dark goes where the party sees without a light. */
const UNLIT = 0.34;
/** How much a light colours the ground. */
const WARMTH = { drawn: 0.42, pictured: 0.17 };

/** @type {(radius: number) => Falloff} */
const flame = (radius) => [
  [0, 1],
  [radius * 0.3, 0.93],
  [radius * 0.68, 0.74],
  [radius, 0.38],
  [radius + 0.35, 0.14],
  [radius + 0.8, 0],
];
/** Pale at the flame and orange far from it. @type {import("./brushes.js").Colouring} */
const torch = (strength) => `255 ${140 + 80 * strength ** 3} ${30 + 85 * strength ** 6}`;

/** @type {(light: Light) => Box} */
export const litBox = ([at, radius]) => squareAround(centre(at), reachOf(flame(radius)));

/** How far an eye must look to see all of a box. It is rounded up, so that a view is used again.
 * @type {(box: Box, eye: import("./geometry.js").Point) => number} */
function reachAcross({ left, top, right, bottom }, { x, y }) {
  const farthest = Math.hypot(Math.max(x - left, right - x), Math.max(y - top, bottom - y));
  return Math.ceil(farthest / STRIDE + 0.5) * STRIDE;
}

export class Painter {
  /** @param {CanvasRenderingContext2D[]} pens For the light, for rough work, and for the rock.
   * @param {Box} box What they show of the drawing. @param {Setting} setting */
  constructor(pens, box, setting) {
    const { floor, lighting, seen, pictured } = setting;
    const [canvas, scratch, cover] = pens.map((pen) => new Brush(pen, box, floor));
    this.canvas = canvas;
    this.scratch = scratch;
    this.cover = cover;
    this.box = box;
    this.setting = setting;
    this.floor = floor;
    this.manner = /** @type {"pictured" | "drawn"} */ (pictured ? "pictured" : "drawn");
    /** Whether only what the party sees counts. */
    this.watched = seen.length > 0;
    this.hexes = [...floor.within(grown(box, 2 * WIDTH))];
    this.frontier = this.hexes.filter((hex) => floor.isFrontier(hex));
    const lights = lighting.lights.filter((light) => overlap(litBox(light), grown(box, 2 * WIDTH)));
    const range = (lighting.range + 1) * WIDTH;
    const eyes = lights.length ? lighting.eyes : [];
    this.fieldsOfView = eyes
      .filter((at) => overlap(squareAround(centre(at), range), box))
      .map((at) => floor.fan(at, Math.min(range, reachAcross(box, centre(at)))));
    this.lights = this.watched && !eyes.length ? [] : lights;
  }

  paintLight() {
    const { canvas, watched } = this;
    const { lighting, veil, pictured } = this.setting;
    const lit = this.#litInView();
    canvas.clear();
    if (lighting.dark) canvas.flood(NIGHT, DARK[this.manner][watched ? 0 : 1]);
    else if (watched) canvas.flood(NIGHT, REMEMBERED);
    if (watched) this.#sight(lit);
    if (veil.some((row) => row.includes(UNKNOWN))) this.#veil();
    // Light may reach a little into an unknown hex, but a picture has nothing to show there.
    if (!pictured) this.#fade();
    if (this.lights.length) this.#light(lit);
    if (pictured) this.#fade();
    this.#deepen();
  }

  /** What the party sees by day, close by, in the dark, or by a light that it has yet to find.
   * @param {Map<string, Hex>} lit */
  #sight(lit) {
    this.#layer(true, this.setting.lighting.dark ? UNLIT : 1, (brush) =>
      brush.area(this.hexes, (hex) => this.#isSeen(hex) && !lit.has(String(hex))),
    );
  }

  /** Shows the game master where the party has not been. */
  #veil() {
    this.#layer(false, VEILED, (brush) => {
      brush.flood(NIGHT);
      brush.erase(true);
      brush.area(this.hexes, (hex) => symbolAt(this.setting.veil, hex) !== UNKNOWN);
    });
  }

  #fade() {
    for (const hex of this.frontier) this.canvas.patch(hex);
  }

  /** Puts out what light and floor have spilled past the end of a known wall. */
  #deepen() {
    const beyond = new Map(this.frontier.flatMap(neighbours).map((hex) => [String(hex), hex]));
    for (const hex of this.frontier) beyond.delete(String(hex));
    for (const hex of beyond.values()) {
      if (symbolAt(this.floor.rows, hex) === UNKNOWN) this.canvas.patch(hex, DEEP);
    }
  }

  /** @param {Map<string, Hex>} lit */
  #light(lit) {
    this.#layer(true, 1, (brush) => {
      const { pen } = brush;
      pen.save();
      pen.beginPath();
      pen.rect(...rectangle(this.setting.bounds));
      pen.clip();
      pen.globalCompositeOperation = "lighten";
      for (const light of this.lights)
        brush.glow(light[0], flame(light[1]), this.#fan(light).path, torch);
      pen.restore();
      if (!this.watched) return;
      const inLine = new Path2D();
      for (const fan of this.fieldsOfView) inLine.addPath(fan.path);
      pen.globalCompositeOperation = "destination-in";
      pen.fillStyle = "#000";
      pen.fill(inLine);
      brush.erase(true);
      for (const hex of lit.values()) if (!this.#isSeen(hex)) brush.patch(hex);
    });
    this.canvas.lay(this.scratch, WARMTH[this.manner]);
  }

  /** Covers all that is not known floor. */
  paintRock() {
    const { floor, cover: brush } = this;
    const { look, outline, pictured, editing } = this.setting;
    brush.clear();
    const carved = floor.hollowed && !pictured;
    const foggy = floor.rows.some((row) => row.includes(UNKNOWN));
    if (!carved && !foggy) return;
    const [rim, rock] = ROCKS[look];
    const { pen } = brush;
    brush.flood(foggy ? VOID : rock);
    pen.lineCap = pen.lineJoin = "round";
    [pen.strokeStyle, pen.lineWidth] = [rim, carved ? RIM : PICTURED_WALL];
    if (carved) {
      // One stroke of all walls would cross itself thousands of times, which Safari is slow at.
      for (const [ax, ay, bx, by] of outline.filter(this.#nearBox)) {
        pen.beginPath();
        pen.moveTo(ax, ay);
        pen.lineTo(bx, by);
        pen.stroke();
      }
      for (const hex of this.frontier) brush.glow(hex, RIM_FADE);
    }
    if (editing && this.hexes.length < MOST_GRID_HEXES) {
      [pen.strokeStyle, pen.lineWidth] = [ROCK_GRID, 1.5];
      pen.stroke(new Path2D(stamped(this.hexes)));
    }
    brush.erase(true);
    for (const hex of this.hexes) {
      if (!floor.has(hex) && !(pictured && floor.isSolid(hex))) continue;
      brush.tile(hex);
      const cell = pictured && floor.cell(hex);
      if (cell) pen.stroke(cell);
    }
  }

  #nearBox = (/** @type {Segment} */ [ax, ay, bx, by]) => {
    const { left, top, right, bottom } = grown(this.box, RIM);
    return (
      Math.max(ax, bx) > left &&
      Math.min(ax, bx) < right &&
      Math.max(ay, by) > top &&
      Math.min(ay, by) < bottom
    );
  };

  /** @param {Hex} hex */
  #isSeen(hex) {
    return symbolAt(this.setting.seen, hex) !== UNKNOWN;
  }

  /** @param {Light} light */
  #fan([at, radius]) {
    return this.floor.fan(at, reachOf(flame(radius)));
  }

  /** By their names, the hexes whose middles the party would see lit if shadows alone decided. */
  #litInView() {
    /** @type {Map<string, Hex>} */
    const found = new Map();
    for (const light of this.watched ? this.lights : []) {
      const [fan, reach] = [this.#fan(light), light[1] * WIDTH + 1];
      for (const hex of this.floor.within(squareAround(fan.origin, reach))) {
        const point = centre(hex);
        const lit =
          Math.hypot(point.x - fan.origin.x, point.y - fan.origin.y) <= reach &&
          fan.contains(point);
        if (lit && this.fieldsOfView.some((view) => view.contains(point)))
          found.set(String(hex), hex);
      }
    }
    return found;
  }

  /** Draws on a clean sheet and lays it on as a whole, so that overlaps do not add up.
   * @param {boolean} erasing @param {number} opacity @param {(brush: Brush) => void} draw */
  #layer(erasing, opacity, draw) {
    const { canvas, scratch } = this;
    scratch.clear();
    draw(scratch);
    canvas.erase(erasing);
    canvas.lay(scratch, opacity);
    canvas.erase(false);
  }
}
