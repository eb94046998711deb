/** Checks a retired shoe's published seed and entropy (its proof) against what this browser saw of it. */

import { SCHEME, Shuffle } from "./shuffle.js";

/** @import { Proof } from "./shuffle.js" */
/** @import { SeenRound } from "./dealing-order.js" */

/**
 * @typedef {object} SeenShoe
 * @property {string} commitment
 * @property {Record<number, SeenRound>} rounds by number
 * @property {boolean} practice it is a practice table's, so cards that were chosen and not shuffled are allowed
 * @property {number} [opening] the number of its first round, if this browser saw the shoe begin
 * @property {boolean} [sealedLate] its commitment first appeared after this browser had sent entropy for that round
 */

/** @type {(shoe: SeenShoe, proof: Proof) => "verified" | "mismatch" | "lost"} */
export function checkShoe(shoe, proof) {
  if (proof.seed === null || proof.scheme !== SCHEME) return "lost";
  const shuffle = new Shuffle(proof);
  if (!shuffle.matchesCommitment(shoe.commitment)) return "mismatch";

  let doubtful = shoe.sealedLate;
  for (const [key, round] of Object.entries(shoe.rounds)) {
    const number = Number(key);
    const offsets = claimedOffsets(shoe, number, shuffle.size);
    if (round.changed || offsets.length > 1 || !cardsFit(shoe, round, shuffle, offsets)) return "mismatch";
    const suppliedEntropy = number === shoe.opening || (!shoe.practice && offsets[0] === 0);
    if (!suppliedEntropy || !round.seats.length) continue;
    const ignored = round.seats
      .map((seat) => round.bets[seat])
      .filter((bet) => bet && !bet.entropy.some((own) => proof.entropy.includes(own)));
    if (proof.entropy.length > round.seats.length || ignored.some((bet) => bet.certain)) return "mismatch";
    doubtful ||= ignored.length > 0;
  }
  return doubtful ? "lost" : "verified";
}

/**
 * The positions in the shoe at which the round began, according to each thing that the server has said.
 * They should all be the same; more than one position means that cards were skipped.
 * @type {(shoe: SeenShoe, number: number, size: number) => number[]}
 */
function claimedOffsets(shoe, number, size) {
  const { cardsLeft, settled } = shoe.rounds[number];
  const before = shoe.rounds[number - 1];
  const claims = new Set(number === shoe.opening ? [0] : []);
  if (cardsLeft !== undefined) claims.add(size - cardsLeft);
  if (settled) claims.add(settled.offset);
  if (before?.settled) claims.add(before.settled.offset + before.order.length - before.settled.practiceCards);
  return [...claims];
}

/** @type {(shoe: SeenShoe, round: SeenRound, shuffle: Shuffle, offsets: number[]) => boolean} */
function cardsFit(shoe, round, shuffle, offsets) {
  // Only a result says how many of a practice round's cards came from the shoe.
  if (shoe.practice && !round.settled) return true;
  const chosen = shoe.practice && round.settled ? round.order.slice(0, round.settled.practiceCards) : [];
  return (offsets.length ? offsets : [...Array(shuffle.size).keys()]).some((offset) => {
    const due = [...chosen, ...shuffle.deal(offset, round.order.length - chosen.length)];
    return (
      round.order.every((card, at) => !card || card === due[at]) &&
      containsAll(due, round.shown) &&
      (round.draws ?? []).every((drawn) => comeInOrder(drawn, due))
    );
  });
}

/** @type {(cards: (string | null)[], pile: (string | null)[]) => boolean} Other cards may lie between them. */
function comeInOrder(cards, pile) {
  let next = 0;
  return cards.every((card) => (next = pile.indexOf(card, next) + 1) > 0);
}

/** @type {(pile: (string | null)[], cards: string[]) => boolean} */
function containsAll(pile, cards) {
  const count = (/** @type {(string | null)[]} */ among, /** @type {string} */ card) =>
    among.filter((other) => other === card).length;
  return cards.every((card) => count(cards, card) <= count(pile, card));
}
