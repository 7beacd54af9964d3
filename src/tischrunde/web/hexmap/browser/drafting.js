// @ts-check
// The drag tools that build a map. They snap to lines that keep clear of the hexes' centres,
// show what is being drawn, and send its points in hex widths.
import { path, svg, translate } from "./dom.js";
import { ROW_HEIGHT, WIDTH, hexAt, polyline, same, stamped } from "./geometry.js";
import { INNER_HEXAGON } from "./overlay.js";
import { nearestOn } from "./walls.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./gestures.js").Drag} Drag */
/** @typedef {import("./index.js").MapView} MapView */
/** @typedef {(view: MapView, start: Point) => Drag} Tool */

const COLUMN = WIDTH / 2;
// A drag that strays less than this from straight is straight.
const SWAY = 0.7 * WIDTH;
const MAGNET = 0.3 * WIDTH;

/** @type {(a: Point, b: Point) => number} */
const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A line halfway between two columns or rows of centres.
 * @type {(place: number, step: number, round?: (n: number) => number) => number} */
const gridLine = (place, step, round = Math.round) => (round(place / step - 0.5) + 0.5) * step;

/** @type {(view: MapView, point: Point) => Point} */
function onMap({ parts: { rows } }, { x, y }) {
  const within = (/** @type {number} */ n, /** @type {number} */ most) =>
    Math.max(0, Math.min(most, n));
  return {
    x: within(x, (rows[0].length - 0.5) * WIDTH),
    y: within(y, (rows.length - 1) * ROW_HEIGHT),
  };
}

/** @type {(view: MapView, points: Point[], piece?: string) => void} */
function send(view, points, piece) {
  view.send("draft", points.map(({ x, y }) => [x / WIDTH, y / WIDTH]), piece);
}

/** A drag from a function that gives its points so far, and one that draws them.
 * @type {(view: MapView, pointsTo: (to: Point) => Point[],
 *   draw: (layer: Element, points: Point[]) => void) => Drag} */
function drafted(view, pointsTo, draw) {
  return {
    move(to) {
      view.layers.sketch.replaceChildren();
      draw(view.layers.sketch, pointsTo(to));
    },
    end: (to) => send(view, pointsTo(to)),
    tap() {},
  };
}

/** @type {(className: string) => (layer: Element, points: Point[]) => void} */
const asLine = (className) => (layer, points) =>
  void path(layer, `draft-line ${className}`, polyline([points[0], ...points]));

/** @type {(round: boolean) => Tool} */
const room = (round) => (view, start) => {
  /** @param {Point} to */
  function corners(to) {
    const [a, b] = [onMap(view, start), onMap(view, to)];
    const left = gridLine(Math.min(a.x, b.x), COLUMN, Math.floor);
    const top = gridLine(Math.min(a.y, b.y), ROW_HEIGHT, Math.floor);
    // Anything narrower than a hex would have floor in every second row only.
    const right = Math.max(left + WIDTH, gridLine(Math.max(a.x, b.x), COLUMN, Math.ceil));
    const bottom = gridLine(Math.max(a.y, b.y), ROW_HEIGHT, Math.ceil);
    return [
      { x: left, y: top },
      { x: right, y: bottom },
    ];
  }
  return drafted(view, corners, (layer, [a, b]) => {
    const [width, height] = [b.x - a.x, b.y - a.y];
    const curve = round ? { rx: width / 2, ry: height / 2 } : {};
    svg(layer, "rect", { class: "draft-area", ...a, width, height, ...curve });
    const size = [Math.round(width / WIDTH), Math.round(height / ROW_HEIGHT)];
    const middle = { x: a.x + width / 2, y: a.y + height / 2 };
    const label = svg(svg(layer, "g", { transform: translate(middle) }), "g", { class: "upright" });
    svg(label, "text", { class: "draft-size" }, (view.parts.turned ? size.reverse() : size).join(" × "));
  });
};

/** It bends once at most, after running the way in which the drag set out.
 * @type {Tool} */
function corridor(view, start) {
  /** @param {Point} point */
  function snapped(point) {
    const { x, y } = onMap(view, point);
    return { x: gridLine(x, COLUMN), y: Math.round(y / ROW_HEIGHT) * ROW_HEIGHT };
  }
  const from = snapped(start);
  let acrossFirst = true;
  /** @param {Point} to */
  function points(to) {
    const [dx, dy] = [Math.abs(to.x - start.x), Math.abs(to.y - start.y)];
    const end = snapped(to);
    const straight = Math.min(dx, dy) < SWAY;
    if (straight) acrossFirst = dx > dy;
    const bend = acrossFirst ? { x: end.x, y: from.y } : { x: from.x, y: end.y };
    return straight ? [from, bend] : [from, bend, end];
  }
  return drafted(view, points, asLine("draft-corridor"));
}

/** @type {(className: string, stride: number) => Tool} */
const freehand = (className, stride) => (view, start) => {
  const trail = [onMap(view, start)];
  /** @param {Point} to */
  function points(to) {
    const here = onMap(view, to);
    if (between(here, trail[trail.length - 1]) < stride) return [...trail, here];
    trail.push(here);
    return trail;
  }
  return { ...drafted(view, points, asLine(className)), tap: () => send(view, trail) };
};

/** Its ends catch on other walls, so that no gap is left to peer through.
 * @type {Tool} */
function wall(view, start) {
  /** @type {(point: Point, inLine?: Partial<Point>) => Point} */
  function snapped(point, inLine = {}) {
    const { x, y } = onMap(view, point);
    const free = { x: gridLine(x, COLUMN), y: gridLine(y, ROW_HEIGHT), ...inLine };
    const aim = { ...point, ...inLine };
    const walls = view.walls.near(aim, MAGNET);
    const ends = walls.flatMap(([ax, ay, bx, by]) => [
      { x: ax, y: ay },
      { x: bx, y: by },
    ]);
    const corners = ends.filter((end) => between(end, aim) < MAGNET);
    const catches = corners.length ? corners : walls.map((segment) => nearestOn(segment, free));
    return catches.sort((a, b) => between(a, aim) - between(b, aim))[0] ?? free;
  }
  const from = snapped(start);
  /** @param {Point} to */
  function points(to) {
    const [dx, dy] = [Math.abs(to.x - start.x), Math.abs(to.y - start.y)];
    const inLine = Math.min(dx, dy) > MAGNET ? {} : dx > dy ? { y: from.y } : { x: from.x };
    return [from, snapped(to, inLine)];
  }
  return drafted(view, points, asLine("draft-wall"));
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  rectangle: room(false),
  round: room(true),
  corridor,
  tunnel: freehand("draft-tunnel", 0.8 * WIDTH),
  wall,
  eraser: freehand("draft-eraser", 0.4 * WIDTH),
  spot: (view) => ({ tap: (at) => send(view, [at]) }),
};

/** @type {(view: MapView, object: import("./objects.js").MapObject) => Drag} */
export function carryObject(view, object) {
  const { sketch } = view.layers;
  return {
    move(to) {
      sketch.replaceChildren();
      if (object.span) svg(sketch, "circle", { class: "draft-area", cx: to.x, cy: to.y, r: MAGNET });
      else path(sketch, "options", stamped([hexAt(to)], INNER_HEXAGON));
    },
    end(to) {
      if (object.span || !same(hexAt(to), object.at)) send(view, [to], object.id);
    },
  };
}
