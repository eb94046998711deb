/** Small helpers for building pages from text, so that nothing a user typed is ever parsed as markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

// Unicode's marks for the start and end of text that has a direction of its own.
const MARKED_NAME = /\u2068(.*?)\u2069/gs;

/**
 * Marks a name inside a sentence. `element` and `setText` then show it as `nameElement` does.
 * @param {string} name
 */
export function markName(name) {
  return `\u2068${withoutMarks(name)}\u2069`;
}

/** @param {string} text */
export const withoutMarks = (text) => text.replace(/[\u2068\u2069]/g, "");

/**
 * A tab's title has no markup, so a name written from right to left keeps the marks that set it apart.
 * @param {string} title
 */
export function setTabTitle(title) {
  const text = /[\u0590-\u08ff]/.test(title) ? title : withoutMarks(title);
  if (document.title !== text) document.title = text;
}

/**
 * Text that a user wrote. A right-to-left name does not reorder its neighbours, and the browser never translates it.
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameElement(name) {
  return element("bdi", { translate: "no" }, name);
}

/** @type {(text: string) => Node | string} */
function withNames(text) {
  const parts = text.split(MARKED_NAME);
  if (parts.length === 1) return text;
  return element("span", {}, ...parts.map((part, index) => (index % 2 ? nameElement(part) : part)));
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes `true` sets an empty attribute; false and null leave it out
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) node.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      node.setAttribute(name, withoutMarks(String(value)));
  }
  for (const child of children) if (child) node.append(typeof child === "string" ? withNames(child) : child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Finds an element that the page must contain, and throws if it is missing or of another type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

/**
 * Leaves unchanged text alone, so that a live region does not repeat itself.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== withoutMarks(text)) node.replaceChildren(...(text ? [withNames(text)] : []));
}

/**
 * Copies a field's text, also on plain http, where there is no clipboard API.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} false if the browser refused; the text is then left selected
 */
export async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export const hasMouse = () => matchMedia("(pointer: fine)").matches;
