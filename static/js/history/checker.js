/** The form that repeats a shuffle from a seed and its entropy. */

import { find } from "../common/dom.js";
import { fromHex, sha256, toHex } from "../fairness/sha256.js";
import { SCHEME, Shuffle } from "../fairness/shuffle.js";
import { showOrder } from "./shoe-order.js";

/** @param {string} selector */
const typed = (selector) => find(selector, HTMLInputElement).value.trim().toLowerCase();

find("#checker", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const seed = typed("#seed");
  const commitment = toHex(sha256(fromHex(seed)));
  const entropy = typed("#entropy").split(/[\s,]+/).filter(Boolean);
  find("#checked", HTMLElement).hidden = false;
  find("#commitment", HTMLElement).textContent = commitment;
  const shuffle = new Shuffle({ scheme: SCHEME, commitment, seed, entropy, decks: Number(typed("#decks")) });
  showOrder(find("#order", HTMLElement), shuffle);
});
