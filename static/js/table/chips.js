/** Chips: which values a table offers, and how a pile of them looks. */

import { element } from "../common/dom.js";
import { shortChips } from "../common/amounts.js";

/** @import { Rules } from "./protocol.js" */

const VALUES = [1, 5, 10, 50, 100, 500, 1e3, 5e3, 1e4, 5e4, 1e5, 5e5, 1e6];
const COLOURS = ["blue", "red", "green", "purple", "black", "orange"];
const TRAY_SIZE = 5;
const TALLEST_PILE = 5;

/** @param {number} value */
export function chipElement(value) {
  const colour = COLOURS[VALUES.indexOf(value) % COLOURS.length];
  return element("span", { class: `chip chip--${colour}` }, element("span", {}, shortChips(value)));
}

/**
 * The chip values to offer for betting: up to five, the largest about a tenth of the starting stack.
 * @param {Rules} rules
 */
export function trayValues(rules) {
  const highest = VALUES.findLastIndex(
    (value) => value <= Math.min(rules.max_bet, rules.starting_stack / 10),
  );
  const lowest = VALUES.findLastIndex((value) => value <= rules.min_bet);
  const first = Math.max(lowest, highest - TRAY_SIZE + 1);
  return VALUES.slice(first, first + TRAY_SIZE).filter((value) => value <= rules.max_bet);
}

/**
 * A decorative pile of chips for an amount, with the largest on top. It need not add up to the amount.
 * @param {number} amount
 */
export function pileElement(amount) {
  const chips = [];
  for (let left = amount; left >= 1 && chips.length < TALLEST_PILE;) {
    const value = VALUES.findLast((candidate) => candidate <= left) ?? 1;
    chips.unshift(chipElement(value));
    left -= value;
  }
  chips.forEach((chip, level) => chip.style.setProperty("--level", String(level)));
  return element("span", { class: "pile", "aria-hidden": "true" }, ...chips);
}
