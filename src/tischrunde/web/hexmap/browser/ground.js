// @ts-check
// All that does not move: picture, terrain, rock, light and walls, each redrawn when it changes.
import { svg } from "./dom.js";
import { Floor, ROCK, UNKNOWN, floorExtent } from "./floor.js";
import { WIDTH, extent, grown } from "./geometry.js";
import { isOpen } from "./objects.js";
import { drawPillars } from "./pillars.js";
import { boxOf, drawBackdrop, drawVeil } from "./scenery.js";
import { drawTerrain } from "./terrain.js";
import { WallDrawing, Walls, segmentOf } from "./walls.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./index.js").Parts} Parts */
/** @typedef {import("./walls.js").Segment} Segment */

// A first room is not blown up to fill the screen.
const LEAST_EXTENT = 11 * WIDTH;
const PLAN = ["scene", "rows", "walls", "objects", "look", "scenery", "turned"];
const LIGHT = ["seen", "veil", "lighting"];

export class Ground {
  walls = new Walls();
  /** The part of the drawing that has something to show. @type {Box} */
  extent = { left: 0, top: 0, right: 1, bottom: 1 };
  /** The screen's width, or 0 while the map is hidden. Asking for it would lay the page out. */
  room = 0;
  /** Only a map with rock, darkness or sight has one. @type {Floor | null} */
  #floor = null;
  /** @type {Segment[]} */
  #outline = [];
  /** @type {Map<string, Segment>} */
  #shutDoors = new Map();
  #terrain = "";
  #planned = false;
  #painted = false;

  /** @param {HTMLElement} surface @param {Record<string, Element>} layers
   * @param {import("./shade.js").Shade} shade */
  constructor(surface, layers, shade) {
    this.surface = surface;
    this.layers = layers;
    this.shade = shade;
    this.wallDrawing = new WallDrawing(layers.walls);
    this.pillars = svg(layers.walls, "g");
  }

  /** Does what is quick, and notes the rest for `draw`.
   * @param {Parts} parts @param {Partial<Parts>} changed @param {boolean} complete */
  update(parts, changed, complete) {
    if (![...PLAN, ...LIGHT].some((name) => name in changed)) return;
    if (changed.walls) this.walls.change(changed.walls, complete);
    const { look, rows, turned, scenery } = parts;
    const [pictured, mastered, torchlit] = [
      scenery.backdrop !== null,
      scenery.mastered,
      parts.lighting.dark,
    ];
    const indoors = look !== "country" && !pictured;
    const hollowed = indoors || this.walls.all.length > 0;
    const shaded = hollowed || torchlit || parts.seen.length > 0;
    const dusky = indoors || torchlit;
    const { fitting } = scenery;
    const classes = { pictured, indoors, hollowed, shaded, dusky, torchlit, mastered, turned, fitting };
    for (const [name, on] of Object.entries(classes)) this.surface.classList.toggle(name, on);
    this.surface.dataset.look = look;
    drawBackdrop(this.layers.backdrop, scenery.backdrop, turned);
    drawVeil(this.layers.veil, shaded ? [] : parts.veil);
    const known = shaded && !scenery.editing && floorExtent(rows, hollowed && !pictured);
    const least = Math.min(LEAST_EXTENT, this.room || innerWidth);
    this.extent = known ? atLeast(grown(known, 1.2 * WIDTH), least) : extent(rows);

    const before = this.#floor;
    const suits = before?.hollowed === hollowed && before.rimmed === indoors;
    this.#floor = !shaded ? null : suits ? before : new Floor(hollowed, indoors);
    this.#painted = false;
    if (this.#floor !== before || PLAN.some((name) => name in changed)) this.#planned = false;
    if (!this.#planned) this.#drawTerrain(parts);
  }

  /** Catches up on walls and light, unless the map is hidden. @param {Parts} parts */
  draw(parts) {
    if (this.#painted || !this.room) return;
    if (!this.#planned) this.#plan(parts);
    const { lighting, seen, veil, look, rows, turned } = parts;
    const { backdrop, editing } = parts.scenery;
    const [floor, outline] = [this.#floor, this.#outline];
    const bounds = backdrop
      ? boxOf(backdrop, turned)
      : grown(extent(rows), floor?.hollowed ? WIDTH : 0);
    const manner = { look, pictured: backdrop !== null, editing, bounds };
    const plan = floor && { floor, rows, barriers: floor.walls.all, outline };
    this.shade.show(plan && { ...plan, lighting, seen, veil, ...manner });
    this.#planned = this.#painted = true;
  }

  /** @param {Parts} parts */
  #plan({ rows, objects, look, scenery }) {
    const floor = this.#floor;
    const shut = objects.flatMap((door) =>
      door.span && !isOpen(door) && !door.bars ? [door.span] : [],
    );
    const known = this.#shutDoors;
    this.#shutDoors = new Map(
      shut.map((span) => [String(span), known.get(String(span)) ?? segmentOf(span)]),
    );
    floor?.change(rows, [...this.walls.all, ...this.#shutDoors.values()]);
    const pillars = scenery.backdrop ? [] : (floor?.pillars ?? []);
    const rings = new Set(pillars.flatMap(({ ring }) => ring));
    const walls = this.walls.all.filter((wall) => !rings.has(wall));
    this.#outline = [...walls, ...(floor?.facesIn(extent(rows)) ?? [])];
    this.wallDrawing.draw(this.#outline, look === "cave" && !scenery.backdrop);
    drawPillars(this.pillars, pillars);
  }

  /** The shade covers rock and the unknown, and the floor under its edge must go on.
   * @param {Parts} parts */
  #drawTerrain({ rows, look, turned }) {
    const covered = this.#floor ? [UNKNOWN, ...(this.#floor.hollowed ? [ROCK] : [])] : [];
    const bare = rows.map((row) => covered.reduce((left, gone) => left.replaceAll(gone, "."), row));
    const terrain = String([look, turned, bare]);
    if (terrain !== this.#terrain)
      drawTerrain(this.layers.ground, this.layers.features, bare, look, turned);
    this.#terrain = terrain;
  }
}

/** @type {(box: Box, side: number) => Box} */
function atLeast({ left, top, right, bottom }, side) {
  const [dx, dy] = [right - left, bottom - top].map((length) => Math.max(0, side - length) / 2);
  return { left: left - dx, top: top - dy, right: right + dx, bottom: bottom + dy };
}
