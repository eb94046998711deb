/** Works out, from the hands on the felt, where in the dealing order each card must have been. */

/** @typedef {{cards: (string | null)[]}} Hand */
/** @typedef {{turns?: string, order?: number[], hole_card?: boolean, dealer: Hand, seats: {seat: number, hands: Hand[]}[]}} Felt */
/** @typedef {{type: string, card?: string | null, seat?: number, amount?: number}} FrameEvent */

/**
 * @typedef {object} SeenRound
 * @property {(string | null)[]} order the cards by their place in the deal; null where this browser cannot tell
 * @property {string[]} shown the cards that were face up in the latest frame
 * @property {(string | null)[][]} [draws] the cards that each hand drew after the deal, in its own order
 * @property {number[]} seats the seats that were dealt in
 * @property {boolean} [changed] the server showed two different cards for the same position in the deal
 * @property {number} [cardsLeft] how many cards the shoe held while bets were open
 * @property {{offset: number, practiceCards: number}} [settled] what the result said
 * @property {Record<number, OwnBet>} bets by seat
 */

/**
 * @typedef {object} OwnBet
 * @property {string[]} entropy that of every bet sent for the seat, since any of them may be the one dealt
 * @property {number} unanswered how many of those bets have not appeared in a frame yet
 * @property {number} sentAt
 * @property {boolean} certain the seat's last bet is known to have come from this page
 */

/** @type {(round: SeenRound, cards: (string | null | undefined)[], start?: number) => void} */
export function notePositions(round, cards, start = 0) {
  cards.forEach((card, index) => {
    const known = round.order[start + index] ?? null;
    if (known && card && known !== card) round.changed = true;
    round.order[start + index] = known ?? card ?? null;
  });
}

/** @type {(round: SeenRound, felt: Felt, events: FrameEvent[]) => void} */
export function noteCards(round, { turns, order: turnOrder, hole_card: hadHoleCard, dealer, seats }, events) {
  const playing = seats.filter((seat) => seat.hands.length);
  const held = playing.map(({ hands }) => hands.flatMap((hand) => hand.cards));
  // A split moves cards between hands, so for a seat that split only the first card's position is known
  // from its hands. The positions of the others come from the events, below.
  // When everyone plays at once, the same goes for every card that a player drew.
  const placed = held.map((cards, index) => {
    const known = playing[index].hands.length > 1 ? 1 : turns === "together" ? 2 : Infinity;
    return cards.map((card, at) => (at < known ? card : null));
  });
  // In a tournament's last round the seats draw in the order of their stacks.
  const drawing = turnOrder?.length ? turnOrder.map((number) => placed[playing.findIndex(({ seat }) => seat === number)] ?? []) : placed;
  // Only a result has `hole_card`. During the round, one shows as a face-down card.
  const dealtToDealer = (hadHoleCard ?? dealer.cards[0] === null) ? 2 : 1;
  const order = [
    ...placed.map((cards) => cards[0]),
    dealer.cards[0],
    ...placed.map((cards) => cards[1]),
    ...dealer.cards.slice(1, dealtToDealer),
    ...drawing.flatMap((cards) => cards.slice(2)),
    ...dealer.cards.slice(dealtToDealer),
  ];
  notePositions(round, order);

  const justDealt = events.filter(({ type }) => type === "card" || type === "dealer_card").map(({ card }) => card);
  notePositions(round, justDealt, order.length - justDealt.length);
  round.shown = [...held.flat(), ...dealer.cards].filter((card) => card !== null);
  round.draws = playing.flatMap(({ hands }) => hands.map(({ cards }) => cards.slice(hands.length > 1 ? 1 : 2)));
  round.seats = playing.map(({ seat }) => seat);
}
