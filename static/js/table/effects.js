/** Animations. Cards and chips are already drawn in their final places, so skipping these loses nothing. */

import { pileElement } from "./chips.js";

/** @import { Felt } from "./felt.js" */
/** @import { Frame, TableEvent } from "./protocol.js" */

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

/** @type {(felt: Felt, event: TableEvent, frame: Frame) => void} */
export function animate(felt, event, frame) {
  if (reducedMotion.matches) return;
  const fromShoe = { rotate: "-35deg", scale: 0.6, opacity: 0.4 };
  const place = "seat" in event ? felt.seats[event.seat] : undefined;
  const [holeCard] = felt.dealer.cardsOf(0);
  if (event.type === "card") {
    arrive(place?.hands.cardsOf(event.hand).at(-1), felt.shoe, fromShoe);
  } else if (event.type === "dealer_card") {
    arrive(felt.dealer.cardsOf(0).at(-1), felt.shoe, fromShoe);
  } else if (event.type === "split" && place) {
    arrive(place.hands.cardsOf(event.hand + 1)[0], place.hands.cardsOf(event.hand)[0]);
  } else if (event.type === "reveal") {
    const edgeOn = { transform: "perspective(400px) translateX(-30%) rotateY(-90deg)", offset: 0 };
    holeCard?.animate([edgeOn], { duration: 380, easing: EASING });
  } else if (event.type === "peek") {
    holeCard?.animate([{ translate: "-22% 0", rotate: "-7deg", offset: 0.5 }], {
      duration: 430,
      easing: "ease-in-out",
    });
  } else if (event.type === "bet" && place) {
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
