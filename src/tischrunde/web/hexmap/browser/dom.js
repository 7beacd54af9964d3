// @ts-check
// Making elements. Text goes in as text, never as markup.
import { centre } from "./geometry.js";

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} E
 * @param {E} element @param {Element} parent @param {Attributes} attributes @param {string} text */
function attach(element, parent, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(parent: Element, tag: string, attributes?: Attributes, text?: string) => SVGElement} */
export const svg = (parent, tag, attributes = {}, text = "") =>
  attach(document.createElementNS("http://www.w3.org/2000/svg", tag), parent, attributes, text);

/** @type {(parent: Element, tag: string, attributes?: Attributes, text?: string) => HTMLElement} */
export const html = (parent, tag, attributes = {}, text = "") =>
  attach(document.createElement(tag), parent, attributes, text);

/** @type {(parent: Element, className: string, d: string) => SVGElement} */
export const path = (parent, className, d) => svg(parent, "path", { class: className, d });

/** Good for both the SVG attribute and, with the unit "px", the CSS property.
 * @type {(point: import("./geometry.js").Point, unit?: string) => string} */
export const translate = ({ x, y }, unit = "") => `translate(${x}${unit}, ${y}${unit})`;

/** A group around a hex's middle, in which up is up, however the board is turned.
 * @type {(layer: Element, hex: import("./geometry.js").Hex) => SVGElement} */
export const uprightOn = (layer, hex) =>
  svg(svg(layer, "g", { transform: translate(centre(hex)) }), "g", { class: "upright" });

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
