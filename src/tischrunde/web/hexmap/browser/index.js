// @ts-check
// The map: its layers, and which of them each change redraws.
import { Camera } from "./camera.js";
import { html, path, svg } from "./dom.js";
import { WIDTH, at, centre, extent, hexAt, same, stamped, symbolAt } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { ZOOM_STEP, describe, watchKeys } from "./keyboard.js";
import { INNER_HEXAGON, Reach, drawOverlay, drawPreview } from "./overlay.js";
import { drawBackdrop, drawVeil } from "./scenery.js";
import { drawTerrain } from "./terrain.js";
import { Tokens, drawMarkers } from "./tokens.js";
import { drawSignal, grab } from "./tools.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {{scene: string, rows: string[], tokens: import("./tokens.js").Token[],
 *   markers: import("./tokens.js").Marker[], reach: import("./overlay.js").Step[],
 *   overlay: import("./overlay.js").Overlay, focus: Hex | null, veil: string[],
 *   scenery: import("./scenery.js").Scenery}} Parts */
/** @typedef {{name: string, keys: string, zoom_in: string, zoom_out: string, fit: string,
 *   column: string, row: string, reachable: string, option: string, point: string,
 *   terrain: Record<string, string>}} Labels */

// With hexes narrower than this many pixels, grid and trees are only noise, and slow.
const DETAIL_WIDTH = 14;
const PAD_HEIGHT = 100;
const TAP_MS = 2000;

/** @type {(overlay: Parts["overlay"]) => Hex[]} */
const aimedAt = ({ target, line }) => [...(target ? [target] : []), ...(line ?? [])];

// The first fit measures the styled map, so the styles come first.
await new Promise((settle) => {
  const href = new URL("map.css", import.meta.url).href;
  const link = html(document.head, "link", { rel: "stylesheet", href });
  link.onload = link.onerror = settle;
});

export class MapView {
  parts = /** @type {Parts} */ ({});
  reach = new Reach([]);
  camera = new Camera(() => this.#project());
  /** @type {Hex} */
  cursor = [0, 0];
  /** @type {Hex | null} */
  #hovered = null;
  /** Whether the next tap or drag is a ping or a ruler. */
  pointing = false;
  /** Whether the camera keeps everything in view, until the viewer steers it. */
  overview = false;
  #opened = false;
  #tappedAt = -Infinity;
  #resizes = new ResizeObserver(() => this.#measure());

  /** @param {HTMLElement} root @param {Labels} labels
   * @param {(gesture: string, scene: string, hexes: Hex[], token: string) => void} report
   * @param {boolean} mayPoint */
  constructor(root, labels, report, mayPoint) {
    this.labels = labels;
    this.report = report;
    this.surface = html(root, "div", {
      class: "hexmap-surface",
      tabindex: 0,
      role: "application",
      "aria-label": `${labels.name}. ${labels.keys}`,
    });
    // Two drawings, so that a gliding token does not make the browser paint the terrain again.
    this.land = svg(svg(this.surface, "svg", { "aria-hidden": "true" }), "g");
    this.life = svg(svg(this.surface, "svg"), "g");
    const [backdrop, ground, reach, features, veil] = [1, 2, 3, 4, 5].map(() => svg(this.land, "g"));
    const [preview, under, fallen, standing, markers, over, pops] = Array.from({ length: 7 }, () =>
      svg(this.life, "g"),
    );
    const [signals, sketch] = [1, 2].map(() => svg(this.life, "g"));
    const below = { backdrop, ground, reach, features, veil };
    this.layers = { ...below, preview, under, markers, over, signals, sketch };
    this.tokens = new Tokens(fallen, standing, pops);
    this.cursorMark = path(this.life, "hex-cursor", "");
    this.window = html(root, "div", { class: "hexmap-window" });
    html(this.window, "div", { class: "hexmap-keys", "aria-hidden": "true" }, labels.keys);
    this.speech = html(root, "div", { class: "hexmap-speech", "aria-live": "polite" });
    this.buttons = html(this.window, "div", { class: "hexmap-buttons" });
    this.pointButton = this.#addButtons(mayPoint);
    watchKeys(this.surface, this);
    watchGestures(this.surface, this.camera, {
      tap: (point) => this.pick(hexAt(point)),
      grab: (point) => grab(this, point),
      letGo: () => sketch.replaceChildren(),
      hover: (point) => {
        const hex = point && hexAt(point);
        if (!same(hex, this.#hovered)) this.#preview(hex);
      },
    });
    this.#resizes.observe(this.window);
  }

  get ready() {
    return "rows" in this.parts;
  }

  /** @param {Partial<Parts>} changed The first call brings every part. */
  update(changed) {
    const before = this.parts;
    const parts = (this.parts = { ...before, ...changed });
    const { layers } = this;
    const afresh = parts.scene !== before.scene;
    if (changed.rows && String(parts.rows) !== String(before.rows)) {
      drawTerrain(layers.ground, layers.features, parts.rows);
      this.camera.board = extent(parts.rows);
    }
    if (changed.veil) drawVeil(layers.veil, parts.veil);
    if (changed.scenery) {
      drawBackdrop(layers.backdrop, parts.scenery.backdrop);
      this.land.classList.toggle("pictured", parts.scenery.backdrop !== null);
      this.land.classList.toggle("mastered", parts.scenery.draggable);
      this.setPointing(this.pointing);
    }
    if (changed.reach) {
      this.reach = new Reach(parts.reach);
      this.reach.draw(layers.reach);
      this.#preview(this.#hovered);
    }
    if (changed.markers) drawMarkers(layers.markers, parts.markers);
    if (changed.tokens || afresh) this.tokens.draw(parts.tokens, afresh);
    drawOverlay(layers.under, layers.over, parts.overlay, parts.tokens);
    if (afresh || !symbolAt(parts.rows, this.cursor)) {
      this.#opened = false;
      this.#setCursor(this.#heart());
      this.#measure();
    } else if (this.overview) {
      this.#measure();
    } else if (parts.focus && !same(parts.focus, before.focus)) {
      // A cursor that has been moved away is about to confirm what it just picked.
      if (!before.focus || same(this.cursor, before.focus)) this.#setCursor(parts.focus);
      if (this.#opened) {
        if (!this.#underFinger()) this.camera.unframe(centre(parts.focus));
        if (!this.#frameAction()) this.camera.reveal(centre(parts.focus), true);
      }
    } else if (String(aimedAt(parts.overlay)) !== String(aimedAt(before.overlay))) {
      if (this.#opened) this.#frameAction();
    }
  }

  /** A hex that was just tapped stays where it is, for the second tap. */
  #underFinger() {
    const { focus, overlay } = this.parts;
    const shown = [focus, ...overlay.path, ...aimedAt(overlay)];
    const recent = performance.now() - this.#tappedAt < TAP_MS;
    return recent && shown.some((hex) => same(hex, this.cursor));
  }

  /** Shows the acting figure with its target, and says whether it did. */
  #frameAction() {
    const { focus, overlay } = this.parts;
    const aimed = aimedAt(overlay);
    if (!aimed.length || this.#underFinger()) return false;
    this.camera.frame([...(focus ? [focus] : []), ...aimed].map(centre));
    return true;
  }

  /** @param {Hex} hex */
  pick(hex) {
    if (!this.ready || !symbolAt(this.parts.rows, hex)) return;
    this.#setCursor(hex);
    this.#tappedAt = performance.now();
    if (this.pointing) this.send("point", [hex, hex]);
    else this.send("pick", [hex]);
    this.setPointing(false);
  }

  /** @param {string} gesture @param {Hex[]} hexes */
  send(gesture, hexes, token = "") {
    this.report(gesture, this.parts.scene, hexes, token);
  }

  /** @param {boolean} on */
  setPointing(on) {
    this.pointing = on;
    this.pointButton?.setAttribute("aria-pressed", `${on}`);
    this.surface.classList.toggle("drawing", on || (this.parts.scenery?.brush ?? null) !== null);
  }

  /** @param {Hex} from @param {Hex} to @param {string} text */
  signal(from, to, text) {
    if (!this.ready) return;
    drawSignal(this.layers.signals, from, to, text);
    if (this.#opened && same(from, to)) this.camera.reveal(centre(to), true);
  }

  /** @param {Hex} hex */
  moveCursor(hex) {
    this.#setCursor(hex);
    this.#preview(hex);
    this.camera.reveal(centre(hex), true);
    this.speech.textContent = describe(this, hex);
  }

  /** Where a hex is in the browser's window, after bringing it into view if need be.
   * @param {number} q @param {number} r */
  pointOf(q, r) {
    this.camera.reveal(centre([q, r]), false);
    const { x, y } = this.camera.toScreen(centre([q, r]));
    const box = this.surface.getBoundingClientRect();
    return { x: box.left + x, y: box.top + y };
  }

  close() {
    this.#resizes.disconnect();
    this.camera.stop();
  }

  /** Gives the button for pointing, if there is one. @param {boolean} mayPoint */
  #addButtons(mayPoint) {
    const { labels, camera, buttons: bar } = this;
    /** @type {[string, string, () => void][]} */
    const buttons = [
      [labels.zoom_in, "M3 9h12M9 3v12", () => camera.zoomBy(ZOOM_STEP)],
      [labels.zoom_out, "M3 9h12", () => camera.zoomBy(1 / ZOOM_STEP)],
      [labels.fit, "M3 7V3h4M11 3h4v4M15 11v4h-4M7 15H3v-4", () => camera.fit()],
    ];
    const ruler = "M1 12L12 1l5 5L6 17zM5 8l2 2M8 5l2 2";
    if (mayPoint) buttons.push([labels.point, ruler, () => this.setPointing(!this.pointing)]);
    for (const [title, icon, act] of buttons) {
      const button = html(bar, "button", { type: "button", title, "aria-label": title });
      path(svg(button, "svg", { viewBox: "-7 -7 32 32", "aria-hidden": "true" }), "", icon);
      button.addEventListener("click", act);
    }
    return mayPoint ? bar.lastElementChild : null;
  }

  /** @param {Hex} hex */
  #setCursor(hex) {
    this.cursor = hex;
    this.cursorMark.setAttribute("d", stamped([hex], INNER_HEXAGON));
  }

  /** @param {Hex | null} hex */
  #preview(hex) {
    this.#hovered = hex;
    const onBoard = hex && this.ready && symbolAt(this.parts.rows, hex);
    drawPreview(this.layers.preview, onBoard ? this.reach.wayTo(hex) : []);
  }

  /** The hex that a first view is built around. */
  #heart() {
    const { focus, tokens, rows } = this.parts;
    const figure = tokens.find((token) => token.active) ?? tokens[0];
    return focus ?? figure?.at ?? at(rows[0].length >> 1, rows.length >> 1);
  }

  #measure() {
    const { offsetTop: top, offsetWidth: width, offsetHeight: height } = this.window;
    if (!this.ready || !width || !height) return;
    const { camera } = this;
    const grown = top + height - camera.window.bottom;
    const widened = width - camera.window.right;
    const heart = centre(this.#heart());
    const wasShown = camera.shows(heart);
    camera.window = { left: 0, top, right: width, bottom: top + height };
    camera.buttonsBottom = top + this.buttons.offsetTop + this.buttons.offsetHeight;
    camera.buttonsWidth = this.buttons.offsetWidth && width - this.buttons.offsetLeft;
    if (this.overview && !(this.#opened && camera.steered)) {
      this.#opened = true;
      return camera.survey(this.parts.tokens.map((token) => centre(token.at)));
    }
    if (!this.#opened || (widened && !camera.steered)) {
      camera.open(heart);
      this.#opened = true;
      this.#frameAction();
      return;
    }
    // A bar that grows changes only the height, and must not move the hex under a finger.
    if (widened) camera.pan(widened / 2, 0);
    if (!camera.steered && this.#frameAction()) return;
    // A pad that closes gives the map back more room than any bar: use it.
    if (grown > PAD_HEIGHT && wasShown) camera.centre(heart);
    else if (wasShown) camera.reveal(heart, true);
  }

  #project() {
    const { x, y, zoom } = this.camera;
    const transform = `translate(${x} ${y}) scale(${zoom})`;
    this.land.setAttribute("transform", transform);
    this.life.setAttribute("transform", transform);
    this.land.classList.toggle("distant", zoom * WIDTH < DETAIL_WIDTH);
    // Numbers stay readable however small the hexes get.
    this.life.style.setProperty("--legible", `${Math.max(1, 1 / zoom)}`);
  }
}
