// @ts-check
// Draws figures and things on the ground. A token keeps its element, so no update stops its move.
import { path, prefersStillness, svg, translate, uprightOn } from "./dom.js";
import { RADIUS, centre, polar, polygon, same } from "./geometry.js";

/** @typedef {import("./geometry.js").Hex} Hex */
/** @typedef {{at: Hex, title: string}} Marker */
/** @typedef {{id: string, label: string, title: string, at: Hex, facing: number, side: number,
 *   health: number, state: string, stance: string, shield: string, energy: number,
 *   mounted: boolean, hidden: boolean, asleep: boolean, active: boolean, selected: boolean,
 *   foe: boolean, trail: Hex[], picture: string, pop: [id: string, text: string] | null}} Token */

// The party, five hostile sides, allies and neutrals.
const SHAPES = [
  "M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0z",
  "M-12-18h24q6 0 6 6v24q0 6-6 6h-24q-6 0-6-6v-24q0-6 6-6z",
  "M-4-22q4-4 8 0l18 18q4 4 0 8l-18 18q-4 4-8 0l-18-18q-4-4 0-8z",
  `M0 0${polygon(5, 22.5)}`,
  `M0 0${polygon(6, 22, 0)}`,
  "M-21-17h42l-8 35h-26z",
  "M-19-19q19-5 38 0v17q0 16-19 25q-19-9-19-25z",
  "M-8-15h16a15 15 0 0 1 0 30h-16a15 15 0 0 1 0-30z",
];
const ARROW = "M19-8.5L33 0L19 8.5z";
const SHIELD = "M0-7.5l6 2v5q0 5.5-6 8.5q-6-3-6-8.5v-5z";
const WINGS = [1, -1]
  .map((s) => `M${12 * s}-12q${8 * s}-12 ${22 * s}-13q0 7 ${-5 * s} 9q${s} 9 ${-14 * s} 13z`)
  .join("");
// Seen from the side, so that it reads as an animal at any facing.
const MOUNT =
  "M-22-4q-9 0-11 15q6-2 8-8v9l-2 17h6l4-11h28l4 11h6l-1-19l4-13l6 4l4-5l-9-13l-1-6l-4 5q-7 3-9 14z";
/** @type {Record<string, string>} */
const STANCE_SIGNS = { kneeling: "M-3.5-23l3.5 4l3.5-4", lying: "M-4-21h8" };
const BAR_WIDTH = 22;
/** By facing. @type {Record<number, number>} */
const BAR_SHIFTS = { 1: -10, 1.5: -18, 2: 10 };
const MOST_PIPS = 12;
const MS_PER_STEP = 130;
const LONGEST_GLIDE_MS = 900;
const POP_MS = 2200;

/** @type {(side: number) => string} */
export const sideShape = (side) => SHAPES[side % SHAPES.length];
/** @type {(side: number) => string} */
export const sideClass = (side) => `side-${side % SHAPES.length}`;

/** @type {(parent: Element, facing: number) => void} */
export function drawArrow(parent, facing) {
  svg(parent, "path", { class: "arrow", d: ARROW, transform: `rotate(${facing * 60})` });
}

/** All that `drawToken` shows. @type {(token: Token) => string} */
const lookOf = ({ at, trail, pop, foe, ...look }) => JSON.stringify(look);

export class Tokens {
  /** @type {Map<string, {token: Token, element: SVGElement}>} */
  #shown = new Map();
  /** @type {Set<string>} */
  #popped = new Set();

  /** @param {Element} fallen @param {Element} standing @param {Element} pops */
  constructor(fallen, standing, pops) {
    this.layers = { fallen, standing, pops };
  }

  /** @param {Token[]} tokens @param {{afresh: boolean, turned: boolean, glides: boolean}} manner
   *   `afresh` is for a new scene, in which nothing glides or pops. */
  draw(tokens, { afresh, turned, glides }) {
    const ids = new Set(tokens.map((token) => token.id));
    for (const [id, { element }] of this.#shown) {
      if (afresh || !ids.has(id)) {
        element.remove();
        this.#shown.delete(id);
      }
    }
    for (const token of tokens) {
      const before = this.#shown.get(token.id);
      if (before?.token === token) continue;
      const layer = token.state ? this.layers.fallen : this.layers.standing;
      const element = before?.element ?? svg(layer, "g", { "data-token": token.id, role: "img" });
      if (element.parentNode !== layer) layer.append(element);
      element.style.transform = translate(centre(token.at), "px");
      if (!before || lookOf(before.token) !== lookOf(token)) drawToken(element, token, turned);
      if (glides && before && !same(before.token.at, token.at)) glide(element, before.token.at, token);
      this.#shown.set(token.id, { token, element });
      if (token.pop) {
        const key = JSON.stringify([token.id, token.pop[0]]);
        if (before && !this.#popped.has(key)) pop(this.layers.pops, token.at, token.pop[1]);
        this.#popped.add(key);
      }
    }
  }
}

/** @type {(layer: Element, markers: Marker[]) => void} */
export function drawMarkers(layer, markers) {
  layer.replaceChildren();
  for (const marker of markers) {
    // In a corner, where a figure on the same hex leaves it in sight.
    const transform = translate({ x: -21, y: 15 });
    const element = svg(uprightOn(layer, marker.at), "g", {
      class: "marker",
      role: "img",
      transform,
    });
    svg(element, "title", {}, marker.title);
    svg(element, "circle", { r: 9 });
    path(element, "", "M4.5-4.5l-9 9M-4.5 0l4.5 4.5");
  }
}

/** @type {(place: SVGElement, token: Token, turned: boolean) => void} */
function drawToken(place, token, turned) {
  const classes = ["token", sideClass(token.side), token.state, token.stance];
  // Quasar takes the class "hidden" for itself.
  if (token.hidden) classes.push("unseen");
  if (token.mounted) classes.push("mounted");
  place.setAttribute("class", classes.filter(Boolean).join(" "));
  place.setAttribute("aria-label", token.title);
  place.replaceChildren();
  svg(place, "title", {}, token.title);
  if (token.selected) path(place, "selection", `M0 0${polygon(6, RADIUS - 1)}`);
  const element = svg(place, "g", { class: "upright" });
  // In sixths of a circle on the screen.
  const facing = (token.facing + (turned ? 1.5 : 0)) % 6;
  if (token.active) svg(element, "circle", { class: "active-ring", r: 28 });
  if (token.energy > 0) drawEnergy(element, token.energy);
  if (token.stance === "flying") path(element, "wings", WINGS);
  if (token.mounted) {
    const west = facing > 1.5 && facing < 4.5;
    svg(element, "path", { class: "mount", d: MOUNT, transform: `scale(${west ? -1 : 1} 1)` });
  }
  path(element, "cast-shadow", sideShape(token.side));
  if (!token.state) drawArrow(element, facing);
  path(element, "body", sideShape(token.side));
  if (token.picture) {
    const box = { x: -17, y: -17, width: 34, height: 34 };
    svg(element, "image", { class: "portrait", href: token.picture, ...box });
  }
  if (token.state === "dead") path(element, "cross", "M-15-15l30 30M15-15l-30 30");
  const size = [...token.label].length > 2 ? 13 : 17;
  const look = token.picture ? "initials beside" : "initials";
  svg(element, "text", { class: look, "font-size": size }, token.label);
  if (token.state !== "dead") drawHealth(element, token, facing);
  if (token.state) return;
  if (token.asleep) svg(element, "text", { class: "asleep", x: 27, y: -25 }, "z z");
  if (token.shield) {
    const side = polar(facing * 60 + (token.shield === "arm" ? -50 : 180), 23);
    const transform = translate(side);
    svg(element, "path", { class: `shield on-${token.shield}`, d: SHIELD, transform });
  }
  if (token.stance in STANCE_SIGNS) {
    svg(element, "circle", { class: "stance", cy: -21, r: 7 });
    path(element, "stance-sign", STANCE_SIGNS[token.stance]);
  }
}

/** @type {(element: Element, token: Token, facing: number) => void} */
function drawHealth(element, { health, state }, facing) {
  // The bar makes way for an arrow that points south.
  const aside = state ? 0 : (BAR_SHIFTS[facing] ?? 0);
  const start = `M${aside - BAR_WIDTH / 2} 22.5h`;
  path(element, "bar", start + BAR_WIDTH);
  if (health <= 0) return;
  const level = health > 0.5 ? "sound" : health > 0.25 ? "hurt" : "grave";
  path(element, `health ${level}`, start + BAR_WIDTH * Math.min(health, 1));
}

/** A ring with one pip for each charge.
 * @type {(element: Element, charges: number) => void} */
function drawEnergy(element, charges) {
  const radius = 26;
  const pips = Math.min(charges, MOST_PIPS);
  svg(element, "circle", { class: "energy", r: radius });
  for (let pip = 0; pip < pips; pip++) {
    const { x, y } = polar(-90 + (pip - (pips - 1) / 2) * 21, radius + 1);
    svg(element, "circle", { class: "pip", cx: x, cy: y, r: 4 });
  }
}

/** A token that was put somewhere, by an undo or the game master, goes straight there.
 * @type {(element: Element, from: Hex, token: Token) => void} */
function glide(element, from, token) {
  if (prefersStillness()) return;
  const trail = same(token.trail.at(-1), token.at) ? token.trail : [token.at];
  const way = [from, ...trail.slice(trail.findIndex((hex) => same(hex, from)) + 1)];
  element.animate(
    way.map((hex) => ({ transform: translate(centre(hex), "px") })),
    { duration: Math.min(MS_PER_STEP * way.length, LONGEST_GLIDE_MS), easing: "ease-in-out" },
  );
}

/** @type {(layer: Element, hex: Hex, text: string) => void} */
function pop(layer, hex, text) {
  const element = uprightOn(layer, hex);
  const kind = /^\+\d+$/.test(text) ? "pop pop-gain" : "pop";
  svg(element, "text", { class: kind, y: -24, style: `animation-duration: ${POP_MS}ms` }, text);
  setTimeout(() => element.parentElement?.remove(), POP_MS);
}
