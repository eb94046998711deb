/** Typed access to Django's JavaScript catalogue, and numbers in the page's language. */

import { markName } from "./dom.js";

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

const catalogue = () => /** @type {{django: Catalogue}} */ (/** @type {unknown} */ (globalThis)).django;

export const language = document.documentElement.lang || "en";

/** @type {Catalogue["gettext"]} */
export const gettext = (text) => catalogue().gettext(text);

/** @type {Catalogue["ngettext"]} */
export const ngettext = (one, many, count) => catalogue().ngettext(one, many, count);

/** @type {Catalogue["pgettext"]} */
export const pgettext = (context, text) => catalogue().pgettext(context, text);

/**
 * Fills `%(name)s` placeholders. The result is text, never markup. `name` and `text` are for what a user wrote.
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function interpolate(template, values) {
  return template.replace(/%\((\w+)\)s/g, (_, key) =>
    key === "name" || key === "text" ? markName(String(values[key])) : String(values[key]),
  );
}

/**
 * "pobi, jason and mina"
 * @param {{name: string}[]} people
 */
export function listNames(people) {
  return new Intl.ListFormat(language).format(people.map(({ name }) => markName(name)));
}

const exact = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });

/** @param {number} amount */
export function formatChips(amount) {
  return exact.format(amount);
}

/**
 * A profit or loss, always with its sign.
 * @param {number} amount
 * @param {(amount: number) => string} [format]
 */
export function formatNet(amount, format = formatChips) {
  if (amount === 0) return format(0);
  return (amount > 0 ? "+" : "−") + format(Math.abs(amount));
}
