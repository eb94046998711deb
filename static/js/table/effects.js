/** Animations. Cards and chips are already drawn in their final places, so skipping these loses nothing. */

import { element } from "../common/dom.js";
import { pileElement } from "./chips.js";
import { isBigWin } from "./outcome.js";
import { isCelebrated } from "./words.js";

/** @import { Felt } from "./felt.js" */
/** @import { Frame, TableEvent } from "./protocol.js" */
/** @import { View } from "./session.js" */

const CONFETTI_COLOURS = ["gold", "white", "coral", "gold", "blue", "pink"];
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} node */
function centre(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @type {(node: Element | undefined, origin: Element, start?: Keyframe) => void} */
function arrive(node, origin, start = {}) {
  if (!node) return;
  const [from, to] = [centre(origin), centre(node)];
  const translate = `${from.x - to.x}px ${from.y - to.y}px`;
  node.animate([{ translate, offset: 0, ...start }], { duration: 340, easing: EASING });
}

/** @type {(felt: Felt, amount: number, origin: Element, target: Element) => void} */
function slideChips(felt, amount, origin, target) {
  const pile = pileElement(amount);
  pile.classList.add("pile--moving");
  felt.root.append(pile);
  const home = centre(pile);
  const at = (/** @type {Element} */ node) => `${centre(node).x - home.x}px ${centre(node).y - home.y}px`;
  const path = [
    { translate: at(origin), opacity: 1 },
    { translate: at(target), opacity: 1, offset: 0.8 },
    { translate: at(target), opacity: 0 },
  ];
  pile.animate(path, { duration: 800, easing: "ease-in-out" }).onfinish = () => pile.remove();
}

/** @type {(origin: Element, size: "small" | "large") => void} It flies behind the cards, and so covers none. */
export function throwConfetti(origin, size) {
  const felt = origin.closest(".felt");
  if (reducedMotion.matches || !felt) return;
  const [from, { left, top, height }] = [centre(origin), felt.getBoundingClientRect()];
  const [count, reach] = size === "large" ? [44, height * 0.6] : [14, height * 0.2];
  for (let index = 0; index < count; index++) {
    const piece = element("i", { class: `confetti face--${CONFETTI_COLOURS[index % CONFETTI_COLOURS.length]}` });
    felt.append(piece);
    const [angle, distance] = [Math.PI * (1.1 * Math.random() - 0.05), reach * (0.4 + 0.6 * Math.random())];
    const at = (/** @type {number} */ out, /** @type {number} */ fall) =>
      `${from.x - left + out * Math.cos(angle)}px ${from.y - top - out * Math.sin(angle) + fall}px`;
    const path = [
      { translate: at(0, 0), rotate: "0deg", easing: EASING },
      { translate: at(distance, 0), opacity: 1, offset: 0.45, easing: "ease-in" },
      { translate: at(distance * 1.15, reach / 2), rotate: `${720 * Math.random()}deg`, opacity: 0 },
    ];
    piece.animate(path, 1_300 + 600 * Math.random()).onfinish = () => piece.remove();
  }
}

/** @type {(felt: Felt, event: TableEvent, frame: Frame, view: View) => void} */
export function celebrate(felt, event, frame, { mine, rules }) {
  const big = event.type === "settled" ? (frame.result?.seats ?? []).filter((seat) => isBigWin(seat, rules)) : [];
  for (const { seat } of event.type === "card" && isCelebrated(event) ? [event] : big) {
    const place = felt.seats[seat];
    if (place?.hands.cardsOf(0).length)
      throwConfetti(place.hands.root, mine.some((own) => own.seat === seat) ? "large" : "small");
  }
}

/** @type {(felt: Felt, event: TableEvent, frame: Frame) => void} */
export function animate(felt, event, frame) {
  if (reducedMotion.matches) return;
  const fromShoe = { rotate: "-35deg", scale: 0.6, opacity: 0.4 };
  const edgeOn = { transform: "perspective(400px) translateX(-30%) rotateY(-90deg)", offset: 0 };
  const place = "seat" in event ? felt.seats[event.seat] : undefined;
  const [holeCard] = felt.dealer.cardsOf(0);
  if (event.type === "card") {
    arrive(place?.hands.cardsOf(event.hand).at(-1), felt.shoe, fromShoe);
  } else if (event.type === "dealer_card") {
    arrive(felt.dealer.cardsOf(0).at(-1), felt.shoe, fromShoe);
  } else if (event.type === "split" && place) {
    arrive(place.hands.cardsOf(event.hand + 1)[0], place.hands.cardsOf(event.hand)[0]);
  } else if (event.type === "reveal") {
    holeCard?.animate([edgeOn], { duration: 380, easing: EASING });
  } else if (event.type === "peek") {
    holeCard?.animate([{ translate: "-22% 0", rotate: "-7deg", offset: 0.5 }], {
      duration: 430,
      easing: "ease-in-out",
    });
  } else if (event.type === "deal" && frame.tournament) {
    for (const { seat } of event.bets) felt.seats[seat].circle.animate([edgeOn], { duration: 600, easing: EASING });
  } else if ((event.type === "bet" || event.type === "sealed") && place) {
    arrive(place.circle.firstElementChild ?? undefined, place.stack, { opacity: 0 });
  } else if (event.type === "settled") {
    for (const { seat, net } of frame.result?.seats ?? []) {
      // A player who left at the end of this round has no seat to slide chips to or from.
      if (!frame.seats.some((staying) => staying.seat === seat)) continue;
      const { circle, stack } = felt.seats[seat];
      if (net > 0) slideChips(felt, net, felt.rack, stack);
      if (net < 0) slideChips(felt, -net, circle, felt.rack);
    }
  }
}
