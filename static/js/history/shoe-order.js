/** A shoe's cards in dealing order, as this browser works them out. */

import { cardElement } from "../common/cards.js";
import { element } from "../common/dom.js";
import { gettext, interpolate } from "../common/i18n.js";

/** @import { Shuffle } from "../fairness/shuffle.js" */
/** @typedef {{round: number, offset: number, cards: number}} Span The part of a shoe that one round took. */

/** @param {string[]} cards */
const listOf = (cards) => element("ol", { class: "plain-list" }, ...cards.map((card) => element("li", {}, cardElement(card))));

/** @type {(container: HTMLElement, shuffle: Shuffle, spans?: Span[], replaysUrl?: string) => void} */
export function showOrder(container, shuffle, spans = [], replaysUrl = "") {
  const cards = shuffle.deal(0, shuffle.size);
  /** @type {HTMLElement[]} */
  const parts = [];
  let next = 0;
  for (const { round, offset, cards: count } of spans.filter((span) => span.cards)) {
    if (offset > next) parts.push(element("p", { class: "small" }, gettext("In no recorded round")), listOf(cards.slice(next, offset)));
    const link = element("a", { href: `${replaysUrl}${round}/` }, interpolate(gettext("Round %(round)s"), { round }));
    next = offset + count;
    parts.push(element("p", { class: "small" }, link), listOf(cards.slice(offset, next)));
  }
  if (next && next < cards.length) parts.push(element("p", { class: "small" }, gettext("The rest of the shoe")));
  container.replaceChildren(
    element("p", { class: "muted small" }, gettext("The cards in dealing order, worked out by this browser:")),
    ...parts,
    ...(next < cards.length ? [listOf(cards.slice(next))] : []),
  );
}
