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
  const colour = COLOURS[Math.max(0, VALUES.findLastIndex((other) => other <= value)) % COLOURS.length];
  return element("span", { class: `chip chip--${colour}` }, element("span", {}, shortChips(value)));
}

/**
 * The chip values to offer for betting: up to five, the largest about a tenth of the starting stack.
 * Each is a valid bet by itself, so the smallest may be the table's minimum.
 * @param {Rules} rules
 */
export function trayValues({ min_bet, max_bet, starting_stack }) {
  const most = Math.min(max_bet, starting_stack);
  const valid = [min_bet, ...VALUES.filter((value) => value > min_bet && value <= most)];
  const first = Math.max(0, valid.findLastIndex((value) => value <= starting_stack / 10) - TRAY_SIZE + 1);
  return valid.slice(first, first + TRAY_SIZE);
}

/**
 * A first bet: the largest chip of which a starting stack has a hundred, or else the smallest.
 * @param {Rules} rules
 */
export function openingBet(rules) {
  const values = trayValues(rules);
  return values.findLast((value) => value <= rules.starting_stack / 100) ?? values[0];
}

/** A bet whose amount is not known yet. */
export function sealedChipElement() {
  return element("span", { class: "chip chip--sealed", "aria-hidden": "true" });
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
