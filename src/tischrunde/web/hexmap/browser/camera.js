// @ts-check
// Pan and zoom. A point p of the drawing is turned if need be, and shown at p × zoom + (x, y).
import { prefersStillness } from "./dom.js";
import { WIDTH, boxOfPoints, grown, turn } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Box} Box */

const MARGIN = 10;
const CLOSEST = 2.5;
const CLOSEST_FIT = 1.3;
const MOST_CROP = 1.2;
const FINGER_ZOOM = 48 / WIDTH;
const TAPPABLE_ZOOM = 32 / WIDTH;
const MOUSE_ZOOM = 30 / WIDTH;
const LEGIBLE_ZOOM = 20 / WIDTH;
const PHONE_WIDTH = 600;
const PAN_MS = 280;
const WORTH_COMING_CLOSER = 1.2;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
/** @type {(box: Box) => Point} */
const middle = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** With a hex of room on each side. @param {Point[]} points @returns {Box} */
const around = (points) => grown(boxOfPoints(points), WIDTH);

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** Whether the viewer has chosen this view, which we then keep. */
  steered = false;
  /** What is to stay in view when the window changes, until the viewer steers. @type {Point[]} */
  kept = [];
  /** Whether the drawing is turned, for flat tops. */
  turned = false;
  /** The board, once turned. @type {Box} */
  board = { left: 0, top: 0, right: 1, bottom: 1 };
  /** The part of the screen that no bar covers. @type {Box} */
  window = { left: 0, top: 0, right: 0, bottom: 0 };
  /** How far down the buttons reach, which lie in the window's top right corner. */
  buttonsBottom = 0;
  /** How much of the window's width they take. */
  buttonsWidth = 0;
  #frame = 0;
  #openingZoom = 1;
  /** @type {number | null} */
  #usualZoom = null;
  #turn = (/** @type {Point} */ point) => (this.turned ? turn(point) : point);

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /** @param {Box} box The part of the drawing that has something to show. */
  setBoard({ left, top, right, bottom }) {
    const turned = { left: -bottom, top: left, right: -top, bottom: right };
    this.board = this.turned ? turned : { left, top, right, bottom };
  }

  get byFinger() {
    return this.window.right < PHONE_WIDTH || matchMedia("(pointer: coarse)").matches;
  }

  get gliding() {
    return this.#frame !== 0;
  }

  get transform() {
    return `translate(${this.x} ${this.y}) scale(${this.zoom})${this.turned ? " rotate(90)" : ""}`;
  }

  /** @param {Point} point */
  toScreen(point) {
    const { x, y } = this.#turn(point);
    return { x: x * this.zoom + this.x, y: y * this.zoom + this.y };
  }

  /** @param {Point} point */
  toDrawing({ x, y }) {
    const point = { x: (x - this.x) / this.zoom, y: (y - this.y) / this.zoom };
    return this.turned ? { x: point.y, y: -point.x } : point;
  }

  /** The first view: the board from side to side, unless that makes hexes too small to hit.
   * @param {Point} point What matters most.
   * @param {boolean} whole Whether to prefer all of the board, if its hexes stay legible.
   * @param {boolean} close Whether hexes are to be large in any case. */
  open(point, whole, close) {
    const [board, window] = [this.board, this.#besideButtons];
    const across = (window.right - window.left - 2 * MARGIN) / (board.right - board.left);
    const filling = Math.min(across, CLOSEST_FIT, this.#fitting() * (whole ? 1 : MOST_CROP));
    const forMouse = whole && filling >= LEGIBLE_ZOOM ? LEGIBLE_ZOOM : MOUSE_ZOOM;
    this.zoom = Math.max(filling, this.byFinger || close ? FINGER_ZOOM : forMouse);
    this.#openingZoom = this.zoom;
    this.steered = false;
    this.#usualZoom = null;
    this.#place(this.#centredOn(this.#turn(point)));
  }

  fit() {
    this.zoom = this.#fitting();
    this.#handOver();
    this.#place(this.#centredOn(middle(this.board)));
  }

  /** The whole board if its hexes stay legible, and else the part with these points.
   * @param {Point[]} points */
  survey(points) {
    if (this.#fitting() >= LEGIBLE_ZOOM || !points.length) {
      this.fit();
    } else {
      const box = around(points.map(this.#turn));
      this.zoom = Math.min(MOUSE_ZOOM, this.#fitting(box));
      this.#place(this.#centredOn(middle(box)));
    }
    this.steered = false;
  }

  /** Stops before the board is lost from view. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { board, zoom } = this;
    const { x, y } = middle(this.window);
    this.#handOver();
    this.#place({
      x: clamp(this.x + dx, x - board.right * zoom, x - board.left * zoom),
      y: clamp(this.y + dy, y - board.bottom * zoom, y - board.top * zoom),
    });
  }

  /** @param {number} factor @param {Point} pivot The point on screen that stays put. */
  zoomBy(factor, pivot = middle(this.window)) {
    const held = this.toDrawing(pivot);
    this.zoom = clamp(this.zoom * factor, Math.min(this.#fitting(), MOUSE_ZOOM), CLOSEST);
    const moved = this.toScreen(held);
    this.pan(pivot.x - moved.x, pivot.y - moved.y);
  }

  /** Whether the whole hex around a point is in view. @param {Point} point */
  shows(point, { left, top, right, bottom } = this.window) {
    const { x, y } = this.toScreen(point);
    const room = (WIDTH / 2) * this.zoom;
    const inside = x >= left + room && x <= right - room && y >= top + room && y <= bottom - room;
    return inside && !this.#underButtons(point);
  }

  /** @param {Point} point @param {boolean} gently
   * @param {number} room How much of the drawing around it is to show too. */
  reveal(point, gently, room = 0) {
    this.stop();
    const corners = [-room, room].map((by) => ({ x: point.x + by, y: point.y + by }));
    if ([point, ...corners].every((corner) => this.shows(corner))) return;
    if (gently) this.#glide(this.#centredOn(this.#turn(point)));
    else this.#place(this.#centredOn(this.#turn(point)));
  }

  /** @param {Point} point */
  centre(point) {
    this.#glide(this.#centredOn(this.#turn(point)));
  }

  /** Shows the hexes around all these points, from further away if need be.
   * @param {Point[]} points */
  frame(points) {
    this.stop();
    const free = this.#besideButtons;
    if (points.every((point) => this.shows(point, free))) return;
    const box = around(points.map(this.#turn));
    const zoom = Math.min(this.zoom, this.#fitting(box, free));
    const [from, to] = [middle(box), middle(free)];
    const offset = { x: to.x - from.x * zoom, y: to.y - from.y * zoom };
    if (zoom === this.zoom) return this.#glide(offset);
    this.#usualZoom ??= this.zoom;
    this.zoom = zoom;
    this.#place(offset);
  }

  /** Shows what is needed, and as many of the wanted points as leave hexes large enough to tap.
   * A zoom that the viewer has chosen stays.
   * @param {Point[]} needed @param {Point[]} wanted The most important first.
   * @param {boolean} gently */
  keepInView(needed, wanted, gently) {
    const free = this.#besideButtons;
    /** @type {(points: Point[]) => Box} */
    const boxOf = (points) => grown(boxOfPoints(points.map(this.#turn)), 0.7 * WIDTH);
    const least = this.steered ? Math.min(this.zoom, CLOSEST_FIT) : TAPPABLE_ZOOM;
    /** @type {(points: Point[]) => boolean} */
    const fit = (points) => this.#fitting(boxOf(points)) >= least;
    const shown = [...needed];
    for (const point of wanted) if (fit([...shown, point])) shown.push(point);
    if (wanted.length && shown.length === needed.length) {
      // Even the first is too far, so the view reaches out to it.
      const [from, to] = [needed[0], wanted[0]];
      const steps = Array.from({ length: 20 }, (_, index) => 0.8 ** (index + 1));
      const way = steps.map((by) => ({ x: from.x + (to.x - from.x) * by, y: from.y + (to.y - from.y) * by }));
      shown.push(way.find((point) => fit([...shown, point])) ?? from);
    }
    const box = boxOf(shown);
    const zoom = this.steered ? this.zoom : Math.min(this.#fitting(box), this.#openingZoom);
    const closeEnough = zoom < this.zoom * WORTH_COMING_CLOSER && this.zoom >= Math.min(zoom, least);
    if (closeEnough && shown.every((point) => this.shows(point, free))) return this.stop();
    const centre = this.steered && !fit(shown) ? this.#turn(needed[0]) : middle(box);
    this.#usualZoom = null;
    if (gently) return this.#glide(this.#centredOn(centre, zoom), zoom);
    this.zoom = zoom;
    this.#place(this.#centredOn(centre));
  }

  /** Comes close again after `frame` has drawn back. @param {Point} point */
  unframe(point) {
    if (this.#usualZoom === null) return;
    [this.zoom, this.#usualZoom] = [this.#usualZoom, null];
    this.#place(this.#centredOn(this.#turn(point)));
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** From now on the view is the viewer's. */
  #handOver() {
    this.steered = true;
    this.#usualZoom = null;
    this.kept = [];
  }

  /** @param {Point} to */
  #glide(to, toZoom = this.zoom) {
    const { x, y, zoom } = this;
    const began = performance.now();
    const advance = () => {
      const time = prefersStillness() ? 1 : Math.min((performance.now() - began) / PAN_MS, 1);
      const done = 1 - (1 - time) ** 3;
      this.zoom = zoom + (toZoom - zoom) * done;
      this.#place({ x: x + (to.x - x) * done, y: y + (to.y - y) * done });
      if (done < 1) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {Point} offset */
  #place({ x, y }) {
    this.stop();
    this.x = x;
    this.y = y;
    this.onMove();
  }

  get #besideButtons() {
    return { ...this.window, right: this.window.right - this.buttonsWidth };
  }

  /** Whether the buttons cover some of the hex around a point.
   * @param {Point} point */
  #underButtons(point) {
    const { x, y } = this.toScreen(point);
    const room = (WIDTH / 2) * this.zoom;
    return x + room > this.#besideButtons.right && y - room < this.buttonsBottom;
  }

  #fitting(board = this.board, window = this.#besideButtons) {
    const across = (window.right - window.left - 2 * MARGIN) / (board.right - board.left);
    const down = (window.bottom - window.top - 2 * MARGIN) / (board.bottom - board.top);
    return clamp(Math.min(across, down), 0.01, CLOSEST_FIT);
  }

  /** As near to centred as is possible without wasting screen beyond the board's edge, which
   * comes to rest beside the buttons. @param {Point} point Once turned. */
  #centredOn(point, zoom = this.zoom) {
    const window = this.#besideButtons;
    const { board } = this;
    /** @type {(axis: "x" | "y", from: keyof Box, to: keyof Box) => number} */
    const along = (axis, from, to) => {
      const low = window[to] - MARGIN - board[to] * zoom;
      const high = window[from] + MARGIN - board[from] * zoom;
      if (low > high) return (low + high) / 2;
      return clamp(middle(window)[axis] - point[axis] * zoom, low, high);
    };
    return { x: along("x", "left", "right"), y: along("y", "top", "bottom") };
  }
}
