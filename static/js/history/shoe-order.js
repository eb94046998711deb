/** A shoe's cards in dealing order, as this browser works them out. */

import { cardElement } from "../common/cards.js";
import { element } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Shuffle } from "../fairness/shuffle.js" */

/** @type {(container: HTMLElement, shuffle: Shuffle) => void} */
export function showOrder(container, shuffle) {
  const cards = shuffle.deal(0, shuffle.size).map((card) => element("li", {}, cardElement(card)));
  container.replaceChildren(
    element("p", { class: "muted small" }, gettext("The cards in dealing order, worked out by this browser:")),
    element("ol", { class: "plain-list" }, ...cards),
  );
}
