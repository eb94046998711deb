/** A seat's hands, or the dealer's: fanned cards over a caption, sized to the room they have. */

import { cardElement } from "../common/cards.js";
import { element } from "../common/dom.js";
import { fitHands } from "./fit.js";
import { LayoutBatch } from "./layout-batch.js";
import { briefRankName, isCelebrated, outcomeName, rankName, totalText } from "./words.js";

/** @import { Hand } from "./protocol.js" */

const FALLBACK_CARD_PX = 72;
// The forms of a caption, longest first. pieces.css defines what each one hides.
const CAPTION_FORMS = ["full", "rank", "brief", "tiny"];

class HandView {
  cards = element("div", { class: "hand__cards" });
  caption = element("p", { class: "hand__caption" });
  root = element("div", { class: "hand" }, this.cards, this.caption);
  captionRoom = 0;

  /**
   * @param {Hand} hand
   * @param {boolean} active
   */
  draw(hand, active) {
    // Keep the elements of unchanged cards, so that a running deal animation is not cut short.
    const slots = [...this.cards.children];
    hand.cards.forEach((card, index) => {
      if (slots[index]?.firstElementChild?.getAttribute("data-card") === (card ?? "")) return;
      const slot = element("span", { class: "hand__slot" }, cardElement(card));
      if (slots[index]) slots[index].replaceWith(slot);
      else this.cards.append(slot);
    });
    for (const slot of slots.slice(hand.cards.length)) slot.remove();
    this.cards.querySelectorAll(".playing-card").forEach((card, index) => {
      card.classList.toggle("playing-card--sideways", Boolean(hand.doubled) && index === 2);
    });

    this.root.classList.toggle("hand--active", active);
    this.root.classList.toggle("hand--celebrated", isCelebrated(hand));
    this.root.dataset.rank = hand.rank ?? "total";
    this.caption.replaceChildren(...captionParts(hand));
  }
}

/** @param {HandView[]} views Each gets the longest form of its caption that it has room for. */
function fitCaptions(views) {
  let tooWide = views;
  for (const form of CAPTION_FORMS) {
    for (const { caption } of tooWide) caption.dataset.form = form;
    tooWide = tooWide.filter(({ caption, captionRoom }) => caption.offsetWidth > captionRoom);
  }
}

/** @param {Hand} hand */
function captionParts(hand) {
  if (!hand.total) return [];
  const rank = rankName(hand);
  const total = element("span", { class: "hand__total" }, totalText(hand));
  const brief = briefRankName(hand);
  const names = [
    rank && element("span", { class: "hand__rank" }, rank),
    brief && element("span", { class: "hand__brief-rank", "aria-hidden": "true" }, brief),
  ];
  const parts = [element("span", { class: brief ? "hand__value hand__value--named" : "hand__value" }, total, ...names)];
  if (hand.outcome) {
    const name = element("span", {}, outcomeName(hand.outcome));
    parts.push(element("span", { class: `hand__outcome hand__outcome--${hand.outcome}` }, name));
  }
  return parts;
}

export class HandsView {
  static #fitting = new LayoutBatch((/** @type {HandsView[]} */ changed) => {
    const dealt = changed.filter((each) => each.#hands.length);
    const sizes = dealt.map((each) => each.#measure());
    dealt.forEach((each, index) => each.#resize(sizes[index]));
    fitCaptions(dealt.flatMap((each) => each.#views));
  });

  root = element("div", { class: "hands" });
  /** @type {HandView[]} */
  #views = [];
  /** @type {Hand[]} */
  #hands = [];
  #drawn = "";

  constructor() {
    HandsView.#fitting.watch(this, this.root);
  }

  /**
   * @param {Hand[]} hands
   * @param {number | null} active
   */
  draw(hands, active) {
    const wanted = JSON.stringify([hands, active]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#hands = hands;
    for (const view of this.#views.splice(hands.length)) view.root.remove();
    hands.forEach((hand, index) => {
      if (!this.#views[index]) {
        this.#views[index] = new HandView();
        this.root.append(this.#views[index].root);
      }
      this.#views[index].draw(hand, index === active);
    });
    HandsView.#fitting.add(this);
  }

  /** @param {number} index */
  cardsOf(index) {
    HandsView.#fitting.runNow(); // An animation needs to know where they will lie.
    return [...(this.#views[index]?.cards.children ?? [])];
  }

  #measure() {
    return fitHands(this.#hands, {
      width: this.root.clientWidth - 1,
      height: this.root.clientHeight,
      caption: this.#views[0].caption.offsetHeight,
      largest: parseFloat(getComputedStyle(this.root).columnWidth) || FALLBACK_CARD_PX,
    });
  }

  /** @param {ReturnType<typeof fitHands>} sizes */
  #resize({ card, widths, steps, captionsBeside }) {
    this.root.style.setProperty("--card-width", `${card}px`);
    this.#views.forEach((view, index) => {
      view.root.style.setProperty("--step", String(steps[index]));
      view.root.style.width = `${widths[index]}px`;
      view.root.classList.toggle("hand--low", captionsBeside !== undefined);
      view.captionRoom = captionsBeside?.[index] ?? widths[index] - 2;
    });
  }
}
