// @ts-check
// The drag tools other than panning: painting, moving a token, and measuring.
import { path, svg, translate } from "./dom.js";
import { TOOLS, carryObject } from "./drafting.js";
import { WIDTH, centre, hexAt, polyline, same, stamped, symbolAt } from "./geometry.js";
import { INNER_HEXAGON, drawBadge } from "./overlay.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./gestures.js").Drag} Drag */
/** @typedef {import("./index.js").MapView} MapView */

const SIGNAL_MS = 5000;

/** @type {(a: Hex, b: Hex) => number} */
const distance = ([q, r], [s, t]) =>
  (Math.abs(q - s) + Math.abs(r - t) + Math.abs(q - s + r - t)) / 2;

/** @type {(view: MapView, point: Point) => Drag | null} */
export function grab(view, point) {
  if (!view.ready) return null;
  const hex = hexAt(point);
  const { rows, scenery, tokens } = view.parts;
  if (view.pointing) return symbolAt(rows, hex) ? measure(view, hex) : null;
  if (scenery.brush !== null) return paint(view, point, scenery.brush);
  const object = scenery.editing ? view.objectAt(point) : undefined;
  if (object && (!scenery.tool || (scenery.tool === "spot" && object.span))) {
    return carryObject(view, object);
  }
  if (scenery.tool) return TOOLS[scenery.tool](view, point);
  const here = scenery.draggable ? tokens.filter((token) => same(token.at, hex)) : [];
  const token = here.find(({ state }) => !state) ?? here[0];
  return token ? carry(view, token) : null;
}

/** @type {(view: MapView, start: Point, radius: number) => Drag} */
function paint(view, start, radius) {
  /** @type {Map<string, Hex>} */
  const hexes = new Map();
  let last = start;
  /** @param {Hex} middle */
  function dab(middle) {
    for (let q = middle[0] - radius; q <= middle[0] + radius; q++) {
      for (let r = middle[1] - radius; r <= middle[1] + radius; r++) {
        const inside = distance(middle, [q, r]) <= radius && symbolAt(view.parts.rows, [q, r]);
        if (inside) hexes.set(String([q, r]), [q, r]);
      }
    }
  }
  /** A quick hand skips hexes between two events. @param {Point} to */
  function move(to) {
    const [dx, dy] = [to.x - last.x, to.y - last.y];
    const steps = Math.ceil((4 * Math.hypot(dx, dy)) / WIDTH) || 1;
    for (let i = 0; i <= steps; i++) {
      dab(hexAt({ x: last.x + (dx * i) / steps, y: last.y + (dy * i) / steps }));
    }
    last = to;
    view.layers.sketch.replaceChildren();
    path(view.layers.sketch, "stroke", stamped([...hexes.values()]));
  }
  /** @param {Point} to */
  function end(to) {
    move(to);
    if (hexes.size) view.send("stroke", [...hexes.values()]);
  }
  return { move, end, tap: end };
}

/** @type {(view: MapView, token: import("./tokens.js").Token) => Drag} */
function carry(view, token) {
  const { sketch } = view.layers;
  return {
    move(to) {
      sketch.replaceChildren();
      path(sketch, "options", stamped([hexAt(to)], INNER_HEXAGON));
      const shown = view.life.querySelector(`[data-token="${CSS.escape(token.id)}"]`);
      const copy = /** @type {SVGElement | undefined} */ (shown?.cloneNode(true));
      if (!copy) return;
      copy.removeAttribute("data-token");
      copy.style.transform = translate(to, "px");
      sketch.append(copy);
    },
    end(to) {
      if (!same(hexAt(to), token.at)) view.send("carry", [hexAt(to)], token.id);
    },
  };
}

/** @type {(view: MapView, from: Hex) => Drag} */
function measure(view, from) {
  let reached = from;
  /** @param {Point} to */
  function move(to) {
    if (symbolAt(view.parts.rows, hexAt(to))) reached = hexAt(to);
    view.layers.sketch.replaceChildren();
    drawRuler(view.layers.sketch, from, reached, `${distance(from, reached)}`);
  }
  function end() {
    view.send("point", [from, reached]);
    view.setPointing(false);
  }
  return { move, end, tap: end };
}

/** @type {(layer: Element, from: Hex, to: Hex, text: string) => void} */
function drawRuler(layer, from, to, text) {
  path(layer, "ruler", polyline([from, to].map(centre)));
  if (text) drawBadge(layer, to, text);
}

/** A ping, or with two different hexes a ruler.
 * @type {(layer: Element, from: Hex, to: Hex, text: string) => void} */
export function drawSignal(layer, from, to, text) {
  const signal = svg(layer, "g", { class: "signal" });
  svg(svg(signal, "g", { transform: translate(centre(to)) }), "circle", { class: "ping", r: 26 });
  drawRuler(signal, from, to, text);
  setTimeout(() => signal.remove(), SIGNAL_MS);
}
