/** Works out, from the hands on the felt, where in the dealing order each card must have been. */

/** @typedef {{cards: (string | null)[]}} Hand */
/** @typedef {{dealer: Hand, seats: {seat: number, hands: Hand[]}[]}} Felt */
/** @typedef {{type: string, card?: string | null, seat?: number, amount?: number}} FrameEvent */

/**
 * @typedef {object} SeenRound
 * @property {(string | null)[]} order the cards by their place in the deal; null where this browser cannot tell
 * @property {string[]} shown every card that was last face up
 * @property {number[]} seats those that were dealt in
 * @property {boolean} [changed] one place showed two different cards
 * @property {number} [cardsLeft] in the shoe while bets were open
 * @property {{offset: number, practiceCards: number}} [settled] what the result said
 * @property {Record<number, OwnBet>} bets by seat
 */

/**
 * @typedef {object} OwnBet
 * @property {string[]} entropy of every bet sent, since any of them may be the one that stood
 * @property {number} unanswered
 * @property {number} sentAt
 * @property {boolean} certain the seat's last bet is known to have come from this page
 */

/** @type {(round: SeenRound, cards: (string | null | undefined)[], start?: number) => void} */
export function place(round, cards, start = 0) {
  cards.forEach((card, index) => {
    const known = round.order[start + index] ?? null;
    if (known && card && known !== card) round.changed = true;
    round.order[start + index] = known ?? card ?? null;
  });
}

/** @type {(round: SeenRound, felt: Felt, events: FrameEvent[]) => void} */
export function noteCards(round, { dealer, seats }, events) {
  const playing = seats.filter((seat) => seat.hands.length);
  const held = playing.map(({ hands }) => hands.flatMap((hand) => hand.cards));
  // A split moves cards between hands, so there only the first card keeps its place, and events tell the rest.
  const placed = held.map((cards, index) =>
    playing[index].hands.length > 1 ? cards.map((card, at) => (at ? null : card)) : cards,
  );
  placed.push(dealer.cards);
  const order = [
    ...placed.map((cards) => cards[0]),
    ...placed.map((cards) => cards[1]),
    ...placed.flatMap((cards) => cards.slice(2)),
  ];
  place(round, order);

  const justDealt = events.filter(({ type }) => type === "card" || type === "dealer_card").map(({ card }) => card);
  place(round, justDealt, order.length - justDealt.length);
  round.shown = [...held.flat(), ...dealer.cards].filter((card) => card !== null);
  round.seats = playing.map(({ seat }) => seat);
}
