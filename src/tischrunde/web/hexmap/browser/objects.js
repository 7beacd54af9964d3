// @ts-check
// Draws doors and fixtures, and finds the one that a tap means.
import { path, svg, translate } from "./dom.js";
import { WIDTH, centre, hexAt, polar, same, symbolAt } from "./geometry.js";
import { distanceTo, segmentOf } from "./walls.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./index.js").Parts} Parts */
/** @typedef {import("./walls.js").Segment} Segment */
/** @typedef {{id: string, kind: string, title: string, at: Hex, states: string[], span?: number[],
 *   bars?: boolean, material?: string, number?: number}} MapObject */
/** @typedef {{hinge: Point, angle: number, length: number, swing: number}} Leaf */

const SWING = 72;
const WIDEST_LEAF = 1.4 * WIDTH;
const FINGER_PIXELS = 22;
const FARTHEST_TAP = 0.45 * WIDTH;
// Within these distances from its middle, a tap means the hex or the figure on it.
const HEX_CORE = 13;
const TOKEN_CORE = 22;
const LEAF_CORE = 7;

/** @type {(object: MapObject) => boolean} */
export const isOpen = ({ states }) => states.includes("open") || states.includes("broken");

/** A wide door has two, which swing to the same side.
 * @type {(door: MapObject) => Leaf[]} */
function leaves(door) {
  const [ax, ay, bx, by] = segmentOf(door.span ?? []);
  const length = Math.hypot(bx - ax, by - ay);
  const angle = (Math.atan2(by - ay, bx - ax) * 180) / Math.PI;
  const swing = isOpen(door) ? -SWING : 0;
  if (length <= WIDEST_LEAF) return [{ hinge: { x: ax, y: ay }, angle, length, swing }];
  return [
    { hinge: { x: ax, y: ay }, angle, length: length / 2, swing },
    { hinge: { x: bx, y: by }, angle: angle + 180, length: length / 2, swing: -swing },
  ];
}

/** @type {(leaf: Leaf) => Segment} */
function lineOf({ hinge, angle, length, swing }) {
  const { x, y } = polar(angle + swing, length);
  return [hinge.x, hinge.y, hinge.x + x, hinge.y + y];
}

/** Points along a door's leaves, or the middle of a fixture's hex.
 * @type {(object: MapObject) => Point[]} */
export function handles(object) {
  if (!object.span) return [centre(object.at)];
  return [0.5, 0.3, 0.7, 0.1, 0.9].flatMap((share) =>
    leaves(object).map((leaf) => {
      const [ax, ay, bx, by] = lineOf(leaf);
      return { x: ax + (bx - ax) * share, y: ay + (by - ay) * share };
    }),
  );
}

/** The fixture on a hex, unless a figure stands there. A pin gives way to all others.
 * @type {(parts: Parts, hex: Hex) => MapObject | undefined} */
export function fixtureOn({ objects, tokens }, hex) {
  if (tokens.some((token) => !token.state && same(token.at, hex))) return undefined;
  const here = objects.filter((object) => !object.span && same(object.at, hex));
  return here.find(({ kind }) => kind !== "pin") ?? here[0];
}

/** A door's target is as thick as a finger, but leaves each hex and figure its middle.
 * @type {(parts: Parts, point: Point, zoom: number) => MapObject | undefined} */
export function objectAt(parts, point, zoom) {
  const hex = hexAt(point);
  const offCentre = Math.hypot(point.x - centre(hex).x, point.y - centre(hex).y);
  const manned = parts.tokens.some((token) => !token.state && same(token.at, hex));
  const fixture = fixtureOn(parts, hex);
  if (manned && offCentre < TOKEN_CORE) return undefined;
  const inCore = offCentre < (fixture ? TOKEN_CORE : HEX_CORE);
  let [found, nearest] = [fixture, Math.min(FARTHEST_TAP, FINGER_PIXELS / zoom)];
  for (const door of parts.objects.filter(({ span }) => span)) {
    const away = Math.min(...leaves(door).map((leaf) => distanceTo(point, lineOf(leaf))));
    const yields = inCore && (isOpen(door) || away > LEAF_CORE);
    if (away < nearest && !yields) [found, nearest] = [door, away];
  }
  return found;
}

/** An object keeps its element while it only opens or shuts, so that a door swings. */
export class Objects {
  /** @type {Map<string, {shape: string, element: SVGElement}>} */
  #shown = new Map();

  /** @param {Element} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {Parts} parts */
  draw({ objects, overlay, seen }) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const object of objects) {
      const { id, kind, at, span, bars, number, states, title } = object;
      const shape = JSON.stringify([kind, at, span, bars, number, states.includes("broken")]);
      const known = before.get(id);
      const element = known?.shape === shape ? known.element : this.#create(object);
      if (known?.element === element) before.delete(id);
      const remembered = !span && symbolAt(seen, at) === "?" && "remembered";
      const looks = [
        "object",
        kind,
        object.material,
        remembered,
        id === overlay.object && "chosen",
      ];
      // Pages have styles of their own for words such as "open" and "pin".
      const classes = [...looks, ...states].filter(Boolean).map((look) => `map-${look}`);
      if (element.getAttribute("class") !== classes.join(" ")) {
        element.setAttribute("class", classes.join(" "));
      }
      if (element.getAttribute("aria-label") !== title) {
        element.setAttribute("aria-label", title);
        /** @type {Element} */ (element.firstElementChild).textContent = title;
      }
      this.#shown.set(id, { shape, element });
    }
    for (const { element } of before.values()) element.remove();
  }

  /** @param {MapObject} object */
  #create(object) {
    const element = svg(this.layer, "g", { "data-object": object.id, role: "img" });
    svg(element, "title");
    if (object.span) {
      drawDoor(element, object);
    } else {
      element.setAttribute("transform", translate(centre(object.at)));
      const upright = svg(element, "g", { class: "upright" });
      svg(upright, "circle", { class: "halo", r: 28 });
      for (const [ink, data] of Object.entries(FIXTURES[object.kind])) path(upright, ink, data);
      if (object.number !== undefined) svg(upright, "text", {}, `${object.number}`);
    }
    return element;
  }
}

/** @type {(radius: number, y?: number) => string} */
const disc = (radius, y = 0) =>
  `M${-radius} ${y}${[2, -2].map((way) => `a1 1 0 1 0 ${way * radius} 0`).join("")}z`;

/** The shapes of each kind, by class. Its states show and hide some of them.
 * @type {Record<string, Record<string, string>>} */
const FIXTURES = {
  container: {
    "chest-lid": "M-18-6l2-13q.4-2 3-2h26q2.6 0 3 2l2 13z",
    chest: "M-14-14h28q5 0 5 5v20q0 3-3 3h-32q-3 0-3-3v-20q0-5 5-5z",
    "chest-inside": "M-15-10h30v8h-30z",
    "chest-bands": "M-18-2h36M-10-1v14M10-1v14",
    "chest-lock": "M-3.5-5h7v9h-7z",
    crack: "M4-14l-5 9l6 6l-6 13",
  },
  trap: { "trap-sign": "M0-18l18 31h-36z", "trap-mark": "M0-6v8M0 7.5v.1" },
  pin: { "pin-head": disc(16) },
  light: {
    brazier: "M-10 3h20q-1 9-10 9t-10-9zM-6 16l3-5M6 16l-3-5",
    flame: "M0-19q1 6 6 10q5 7-1 11h-10q-6-5-1-11q1 3 3 3q-1-8 3-13z",
    "flame-heart": "M0-7q6 6 2 9h-4q-4-3 2-9z",
  },
  exit: {
    "stair-well": "M-18-18h36v36h-36z",
    stairs: "M-13-12h26M-10-4h20M-7 4h14M-4 12h8",
  },
};

/** @type {(element: Element, door: MapObject) => void} */
function drawDoor(element, door) {
  const broken = door.states.includes("broken");
  leaves(door).forEach(({ hinge, angle, length }, index) => {
    const frame = svg(element, "g", { transform: `${translate(hinge)} rotate(${angle})` });
    path(frame, "threshold", `M0 0h${length}`);
    const leaf = svg(frame, "g", { class: "leaf", style: `--swing: ${index ? SWING : -SWING}deg` });
    const box = (/** @type {string} */ ink, /** @type {number} */ grown, rx = 2.5) => {
      const size = { width: length + 2 * grown, height: 12 + 2 * grown };
      svg(leaf, "rect", { class: ink, x: -grown, y: -6 - grown, ...size, rx });
    };
    box("halo", 7, 12);
    if (broken) {
      const [stump, shard] = [length * 0.4, length * 0.6];
      path(leaf, "board", `M0-5h${stump}l-6 4l8 2l-5 4H0zM${shard} 4l14-7l3 5l-15 6z`);
    } else if (door.bars) {
      for (const ink of ["rail", "rods"]) path(leaf, ink, `M2 0H${length - 2}`);
    } else {
      box("board", 0);
      path(leaf, "straps", `M${length * 0.22}-5v10M${length * 0.78}-5v10`);
    }
  });
  const [ax, ay, bx, by] = segmentOf(door.span ?? []);
  const middle = svg(element, "g", {
    transform: translate({ x: (ax + bx) / 2, y: (ay + by) / 2 }),
  });
  const lock = svg(middle, "g", { class: "padlock upright" });
  path(lock, "padlock-plate", disc(9.5));
  path(lock, "keyhole", `${disc(2.8, -2)}M-1.2-1l-1.3 6h5l-1.3-6z`);
}
