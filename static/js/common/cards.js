/** Playing cards as elements and as words. A card is its rank then its suit, such as "TD". */

import { drawFace } from "./card-art.js";
import { element } from "./dom.js";
import { gettext, interpolate, pgettext } from "./i18n.js";

/** @type {Record<string, string>} */
const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

// A narrower card shows one large suit, which is easier to read than its pips or its picture.
const FULL_FACE_PX = 66;

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) target.classList.toggle("playing-card--large", contentRect.width >= FULL_FACE_PX);
    else sizes.unobserve(target);
  }
});

/** @param {string} rank */
const printedRank = (rank) => (rank === "T" ? "10" : rank);

/**
 * A card as short text, for display: "10♦".
 * @param {string} card
 */
export function cardText(card) {
  // The variation selector keeps phones from drawing the suit as an emoji.
  return `${printedRank(card[0])}${SUIT_SIGNS[card[1]]}\uFE0E`;
}

/**
 * A card in words, for screen readers: "10 of diamonds".
 * @param {string | null} card
 */
export function cardName(card) {
  if (card === null) return gettext("face-down card");
  /** @type {Record<string, string>} */
  const ranks = {
    A: pgettext("card", "ace"),
    J: pgettext("card", "jack"),
    Q: pgettext("card", "queen"),
    K: pgettext("card", "king"),
  };
  /** @type {Record<string, string>} */
  const suits = { S: gettext("spades"), H: gettext("hearts"), D: gettext("diamonds"), C: gettext("clubs") };
  const rank = ranks[card[0]] ?? printedRank(card[0]);
  return interpolate(gettext("%(rank)s of %(suit)s"), { rank, suit: suits[card[1]] });
}

/**
 * A card as wide as `--card-width`; null gives a face-down card. It needs cards.css.
 * @param {string | null} card
 * @returns {HTMLElement}
 */
export function cardElement(card) {
  const look = card === null ? "back" : "HD".includes(card[1]) ? "red" : "black";
  const node = element(
    "span",
    {
      class: `playing-card playing-card--${look}`,
      role: "img",
      "aria-label": cardName(card),
      "data-card": card ?? "",
    },
    card !== null && drawFace(card[0], card[1]),
  );
  if (card !== null) sizes.observe(node);
  return node;
}
