// @ts-check
// The map: its layers, and which of them each change redraws.
import { Camera } from "./camera.js";
import { html, path, svg } from "./dom.js";
import { Drawings } from "./drawings.js";
import { WIDTH, at, centre, hexAt, same, stamped, symbolAt } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { ZOOM_STEP, describe, watchKeys } from "./keyboard.js";
import { Objects, handles, objectAt } from "./objects.js";
import { INNER_HEXAGON, Reach, drawOverlay, drawPreview } from "./overlay.js";
import { Shade } from "./shade.js";
import { Tokens, drawMarkers } from "./tokens.js";
import { drawSignal, grab } from "./tools.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./objects.js").MapObject} MapObject */
/** @typedef {{scene: string, look: string, turned: boolean, rows: string[], objects: MapObject[],
 *   walls: import("./walls.js").WallChanges, tokens: import("./tokens.js").Token[],
 *   markers: import("./tokens.js").Marker[], reach: import("./overlay.js").ReachChanges,
 *   overlay: import("./overlay.js").Overlay, focus: Hex | null, veil: string[],
 *   seen: string[], lighting: import("./light.js").Lighting,
 *   scenery: import("./scenery.js").Scenery}} Parts */
/** @typedef {{name: string, keys: string, zoom_in: string, zoom_out: string, fit: string,
 *   column: string, row: string, reachable: string, option: string, point: string,
 *   terrain: Record<string, string>}} Labels */

const PAD_HEIGHT = 100;
const TAP_MS = 2000;
const LOOK_AHEAD = 2 * WIDTH;
const FARTHEST_NEWCOMER = 10 * WIDTH;

/** @type {(overlay: Parts["overlay"]) => Hex[]} */
const aimedAt = ({ target, line }) => [...(target ? [target] : []), ...(line ?? [])];

/** @type {(parts: Parts) => string} */
const placesOf = ({ tokens }) => String(tokens.map((token) => token.at));

/** @type {(parts: Parts) => Hex[]} */
const foesOf = ({ tokens }) => tokens.filter((token) => token.foe).map((token) => token.at);

/** The selected figure, if its move or answer is due. @type {(parts: Parts) => string | undefined} */
const dueFigure = ({ tokens }) => tokens.find((token) => token.selected && token.active)?.id;

// The first fit measures the styled map, so the styles come first.
await Promise.all(
  ["map.css", "dungeon.css", "drafting.css"].map((name) => {
    const href = new URL(name, import.meta.url).href;
    const link = html(document.head, "link", { rel: "stylesheet", href });
    return new Promise((settle) => (link.onload = link.onerror = settle));
  }),
);

export class MapView {
  parts = /** @type {Parts} */ ({});
  reach = new Reach();
  camera = new Camera(() => this.#project());
  /** @type {Hex} */
  cursor = [0, 0];
  /** The object that the keyboard has gone to. @type {MapObject | undefined} */
  cursorObject;
  /** @type {Hex | null} */
  #hovered = null;
  /** Whether the next tap or drag is a ping or a ruler. */
  pointing = false;
  /** Whether the camera keeps everything in view, until the viewer steers it. */
  overview = false;
  #opened = false;
  #tappedAt = -Infinity;
  #lightTimer = 0;
  #resizes = new ResizeObserver(() => {
    this.ground.room = this.surface.clientWidth && innerWidth;
    this.#measure();
    this.drawings.measure();
    if (this.ready) this.ground.draw(this.parts);
    this.shade.follow();
  });

  /** @param {HTMLElement} root @param {Labels} labels
   * @param {(gesture: string, scene: string, hexes: Hex[], piece: string) => void} report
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
    // Several drawings, so that a gliding token does not make the browser paint the terrain again.
    this.drawings = new Drawings(this.surface, this.camera);
    this.land = this.drawings.add({ "aria-hidden": "true" });
    this.shade = new Shade(this.surface, this.camera);
    this.built = this.drawings.add();
    this.life = this.drawings.add();
    const [backdrop, ground, reach, features, veil] = [1, 2, 3, 4, 5].map(() =>
      svg(this.land, "g"),
    );
    const [preview, under, fallen, standing, markers, over, pops] = Array.from({ length: 7 }, () =>
      svg(this.life, "g"),
    );
    const [dots, walls, objects] = [1, 2, 3].map(() => svg(this.built, "g"));
    const [signals, sketch] = [1, 2].map(() => svg(this.life, "g"));
    const still = { backdrop, ground, features, veil, walls };
    this.ground = new Ground(this.surface, still, this.shade);
    this.walls = this.ground.walls;
    this.layers = { reach, dots, preview, under, markers, over, signals, sketch };
    this.tokens = new Tokens(fallen, standing, pops);
    this.objects = new Objects(objects);
    this.cursorMark = path(this.life, "hex-cursor", "");
    this.window = html(root, "div", { class: "hexmap-window" });
    html(this.window, "div", { class: "hexmap-keys", "aria-hidden": "true" }, labels.keys);
    this.speech = html(root, "div", { class: "hexmap-speech", "aria-live": "polite" });
    this.buttons = html(this.window, "div", { class: "hexmap-buttons" });
    this.pointButton = this.#addButtons(mayPoint);
    watchKeys(this.surface, this);
    watchGestures(this.surface, this.camera, {
      tap: (point) => this.pick(hexAt(point), this.objectAt(point)),
      grab: (point) => grab(this, point),
      letGo: () => sketch.replaceChildren(),
      hover: (point) => {
        const hex = point && !this.objectAt(point)?.span ? hexAt(point) : null;
        if (!same(hex, this.#hovered)) this.#preview(hex);
      },
    });
    this.#resizes.observe(this.window);
  }

  get ready() {
    return "rows" in this.parts;
  }

  /** @param {Partial<Parts>} changed @param {boolean} complete Whether that is every part. */
  update(changed, complete) {
    const before = this.parts;
    const parts = (this.parts = { ...before, ...changed });
    for (const grid of /** @type {const} */ (["rows", "veil", "seen"])) {
      // A row that has not changed is not sent again.
      if (changed[grid]) parts[grid] = parts[grid].map((row, index) => row || before[grid][index]);
    }
    if (changed.tokens) {
      // Of a token that has not changed, only the id is sent.
      const known = new Map(before.tokens?.map((token) => [token.id, token]));
      parts.tokens = changed.tokens.map((sent) => (typeof sent === "string" && known.get(sent)) || sent);
    }
    const { layers } = this;
    const afresh = parts.scene !== before.scene || parts.turned !== before.turned;
    this.ground.update(parts, changed, complete);
    if (afresh) this.shade.close();
    this.camera.turned = parts.turned;
    this.camera.setBoard(this.ground.extent);
    if (changed.objects || changed.overlay || changed.seen) this.objects.draw(parts);
    if (changed.scenery) this.setPointing(this.pointing);
    if (changed.reach) {
      this.reach.change(changed.reach, complete);
      this.reach.draw(layers.reach, layers.dots);
      this.#preview(this.#hovered);
    }
    if (changed.markers) drawMarkers(layers.markers, parts.markers);
    // What has happened while the map was hidden is not played again on its return.
    const manner = { afresh, turned: parts.turned, glides: this.ground.room > 0 };
    if (changed.tokens || afresh) this.tokens.draw(parts.tokens, manner);
    // The tokens matter only to a proposed move and to a badge.
    if (changed.overlay || afresh || parts.overlay.path.length || parts.overlay.badge) {
      drawOverlay(layers.under, layers.over, parts.overlay, parts.tokens, parts.turned);
    }
    this.#follow(before, afresh);
    if (afresh) this.drawings.paint();
    // A step shows at once, and its light follows while the token is still on its way.
    clearTimeout(this.#lightTimer);
    if (afresh || placesOf(parts) === placesOf(before)) this.ground.draw(parts);
    else this.#lightTimer = setTimeout(() => this.ground.draw(this.parts));
  }

  /** Moves the camera to what has changed. @param {Parts} before @param {boolean} afresh */
  #follow(before, afresh) {
    const { parts } = this;
    if (afresh || !same(parts.focus, before.focus)) this.camera.kept = [];
    if (afresh || !symbolAt(parts.rows, this.cursor)) {
      this.#opened = false;
      this.#setCursor(this.#heart());
      this.#measure();
    } else if (this.overview) {
      this.#measure();
    } else if (this.#fightChangesView(before)) {
      this.#open();
    } else if (this.#watchesFight) {
      this.#followFight(before);
    } else if (parts.focus && !same(parts.focus, before.focus)) {
      // A cursor that has been moved away is about to confirm what it just picked.
      if (!before.focus || same(this.cursor, before.focus)) this.#setCursor(parts.focus);
      if (this.#opened) {
        if (!this.#underFinger()) this.camera.unframe(centre(parts.focus));
        // Who explores wants to see what lies ahead.
        const ahead = parts.seen.length && !parts.overlay.path.length ? LOOK_AHEAD : 0;
        if (!this.#frameAction()) this.camera.reveal(centre(parts.focus), true, ahead);
      }
    } else if (String(aimedAt(parts.overlay)) !== String(aimedAt(before.overlay))) {
      if (this.#opened) this.#frameAction();
    }
    if (!afresh) this.#frameNewcomers(before);
  }

  /** Whether the camera keeps the figure in focus and its enemies on a small screen. */
  get #watchesFight() {
    const { focus, scenery } = this.parts;
    return Boolean(this.#opened && this.camera.byFinger && scenery.fighting && focus);
  }

  /** A view that was chosen by hand is left alone until the figure's next move is due.
   * @param {Parts} before */
  #followFight(before) {
    const { parts, camera } = this;
    const focus = /** @type {Hex} */ (parts.focus);
    const moved = !same(focus, before.focus);
    if (moved && (!before.focus || same(this.cursor, before.focus))) this.#setCursor(focus);
    if (!before.scenery.fighting) camera.steered = false;
    // The camera goes with the figure, so no hex is left under the finger.
    if (moved) this.#tappedAt = -Infinity;
    if (this.#underFinger()) return;
    const called = dueFigure(parts) !== undefined && dueFigure(parts) !== dueFigure(before);
    const aimed = String(aimedAt(parts.overlay)) !== String(aimedAt(before.overlay));
    const changed = moved || aimed || String(foesOf(parts)) !== String(foesOf(before));
    if (called || (changed && !camera.steered)) this.#frameFight(true);
    else if (moved) camera.reveal(centre(focus), true);
    else if (aimed && parts.overlay.line) this.#frameAction();
  }

  /** @param {boolean} gently */
  #frameFight(gently) {
    const { focus, overlay } = this.parts;
    const own = centre(/** @type {Hex} */ (focus));
    const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - own.x, y - own.y);
    const foes = foesOf(this.parts).map(centre).sort((one, other) => away(one) - away(other));
    // A shot shows from end to end, however far. What is proposed matters more than other enemies.
    const shot = overlay.line ? aimedAt(overlay).map(centre) : [];
    const proposed = [...aimedAt(overlay), ...overlay.path.slice(1).slice(-1)].map(centre);
    const wanted = this.camera.steered ? foes.slice(0, 1) : [...foes.slice(0, 1), ...proposed, ...foes.slice(1)];
    this.camera.keepInView([own, ...shot], wanted, gently);
  }

  /** Who explores is shown whoever comes into view nearby, until the next tap or step.
   * @param {Parts} before */
  #frameNewcomers(before) {
    const { focus, tokens, seen, scenery } = this.parts;
    if (!this.#opened || !focus || scenery.fighting || !seen.length || !before.seen.length) return;
    const known = new Set(before.tokens.map((token) => token.id));
    const met = tokens.filter((token) => !known.has(token.id) && !token.state);
    const own = centre(focus);
    const near = met
      .map((token) => centre(token.at))
      .filter(({ x, y }) => Math.hypot(x - own.x, y - own.y) <= FARTHEST_NEWCOMER);
    if (!near.length) return;
    this.camera.kept = near;
    this.camera.frame([own, ...near]);
  }

  /** A fight in a dungeon fills one room, so a view of the whole draws near for it.
   * @param {Parts} before */
  #fightChangesView(before) {
    const changed = this.parts.scenery.fighting !== before.scenery.fighting;
    return changed && this.#opened && !this.camera.steered && this.walls.all.length > 0;
  }

  #open() {
    const [walled, heart] = [this.walls.all.length > 0, centre(this.#heart())];
    this.camera.open(heart, walled, walled && this.parts.scenery.fighting);
    this.#opened = true;
    if (this.#watchesFight) this.#frameFight(false);
    else this.#frameAction();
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

  /** The door or fixture that a tap on a point means. @param {Point} point */
  objectAt(point) {
    return this.ready ? objectAt(this.parts, point, this.camera.zoom) : undefined;
  }

  /** @param {Hex} hex @param {MapObject} [object] */
  pick(hex, object) {
    if (!this.ready || !symbolAt(this.parts.rows, hex)) return;
    this.#setCursor(hex, object);
    this.#tappedAt = performance.now();
    this.camera.kept = [];
    if (this.pointing) this.send("point", [hex, hex]);
    else this.send("pick", [hex], object?.id);
    this.setPointing(false);
  }

  /** @param {string} gesture @param {Hex[]} hexes @param {string} piece An id, if any. */
  send(gesture, hexes, piece = "") {
    this.report(gesture, this.parts.scene, hexes, piece);
  }

  /** @param {boolean} on */
  setPointing(on) {
    this.pointing = on;
    this.pointButton?.setAttribute("aria-pressed", `${on}`);
    const { brush, tool } = this.parts.scenery ?? {};
    this.surface.classList.toggle("drawing", on || (brush ?? tool ?? null) !== null);
  }

  /** @param {Hex} from @param {Hex} to @param {string} text */
  signal(from, to, text) {
    if (!this.ready) return;
    drawSignal(this.layers.signals, from, to, text);
    if (this.#opened && same(from, to)) this.camera.reveal(centre(to), true);
  }

  /** @param {Hex} hex @param {MapObject} [object] */
  moveCursor(hex, object) {
    this.#setCursor(hex, object);
    this.#preview(hex);
    this.camera.reveal(centre(hex), true);
    this.speech.textContent = describe(this, hex);
  }

  /** Where a hex is in the browser's window, after bringing it into view if need be.
   * @param {number} q @param {number} r */
  pointOf(q, r) {
    return this.#inWindow(centre([q, r]));
  }

  /** Likewise, a point at which a tap means this object. @param {string} id */
  pointOfObject(id) {
    const points = this.parts.objects.filter((object) => object.id === id).flatMap(handles);
    return this.#inWindow(points.find((point) => this.objectAt(point)?.id === id) ?? points[0]);
  }

  /** @param {Point} point */
  #inWindow(point) {
    this.camera.reveal(point, false);
    const { x, y } = this.camera.toScreen(point);
    const box = this.surface.getBoundingClientRect();
    return { x: box.left + x, y: box.top + y };
  }

  close() {
    this.#resizes.disconnect();
    this.camera.stop();
    this.drawings.close();
    clearTimeout(this.#lightTimer);
    this.shade.close();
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

  /** @param {Hex} hex @param {MapObject} [object] */
  #setCursor(hex, object) {
    this.cursor = hex;
    this.cursorObject = object;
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
    const kept = camera.kept.filter((point) => camera.gliding || camera.shows(point));
    camera.window = { left: 0, top, right: width, bottom: top + height };
    camera.buttonsBottom = top + this.buttons.offsetTop + this.buttons.offsetHeight;
    camera.buttonsWidth = this.buttons.offsetWidth && width - this.buttons.offsetLeft;
    if (this.overview && !(this.#opened && camera.steered)) {
      this.#opened = true;
      // A game master's preview shows all of a map, however small its hexes get.
      const followed = this.parts.scenery.mastered ? [] : this.parts.tokens;
      return camera.survey(followed.map((token) => centre(token.at)));
    }
    if (!this.#opened || (widened && !camera.steered)) {
      return this.#open();
    }
    // A bar that grows changes only the height, and must not move the hex under a finger.
    if (widened) camera.pan(widened / 2, grown / 2);
    if (this.#watchesFight && !camera.steered && !this.#underFinger()) return this.#frameFight(true);
    if (!camera.steered && this.#frameAction()) return;
    if (kept.length) return camera.frame([heart, ...kept]);
    // A pad that closes gives the map back more room than any bar: use it.
    if (grown > PAD_HEIGHT && wasShown) camera.centre(heart);
    else if (wasShown && !camera.shows(heart)) camera.reveal(heart, true);
  }

  #project() {
    this.drawings.follow();
    this.shade.follow();
  }
}
