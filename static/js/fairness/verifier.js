/** Watches a table's frames, and checks each retired shoe against what it saw. */

import { fetchOrGiveUp } from "../common/api.js";
import { checkShoe } from "./check.js";
import { saveObservations, loadObservations } from "./storage.js";
import { toHex } from "./sha256.js";
import { noteCards, notePositions } from "./dealing-order.js";

/** @import { SeenShoe } from "./check.js" */
/** @import { Verdict } from "./storage.js" */
/** @import { Proof } from "./shuffle.js" */
/** @import { Felt, FrameEvent, SeenRound } from "./dealing-order.js" */
/** @typedef {Felt & {round: number, cards: string[], shoe: Proof & {offset: number, practice_cards: number}}} Result */
/** @typedef {{version: number, round: number, commitment: string, phase: string, cards_left: number}} Position */
/** @typedef {Felt & Position & {result: object | null, events: {type: string}[]}} Frame */

const ENTROPY_BYTES = 16;
const REMEMBERED_SHOES = 8;
const REMEMBERED_ROUNDS = 100;
const REMEMBERED_BETS = 100;
// If a bet appears in a frame later than this after we sent ours, ours may have been refused and the bet
// may be from another tab.
const BET_ANSWER_MS = 3000;
const LOOKUP_DELAYS_MS = [0, 1000, 2000, 5000, 15_000, 60_000];

export function makeEntropy() {
  return toHex(crypto.getRandomValues(new Uint8Array(ENTROPY_BYTES)));
}

export class ShuffleVerifier {
  #observations;
  #onVerdict;
  /** @type {WeakSet<SeenShoe>} */
  #lookedUp = new WeakSet();

  /**
   * @param {string} code
   * @param {(verdict: Verdict) => void} onVerdict "lost" stands for every shoe that could not be checked
   */
  constructor(code, onVerdict) {
    this.#observations = loadObservations(code);
    this.#onVerdict = onVerdict;
    if (this.#observations.verdict) onVerdict(this.#observations.verdict);
  }

  /**
   * Records the entropy of a bet from this page. Call it before the bet is sent.
   * @param {number} round
   * @param {number} seat
   * @param {string} entropy
   */
  noteBet(round, seat, entropy) {
    const bets = this.#find(this.#observations.last?.commitment)?.rounds[round]?.bets;
    if (!bets) return;
    const { entropy: earlier = [], unanswered = 0, certain = false } = bets[seat] ?? {};
    const sent = [...earlier, entropy].slice(-REMEMBERED_BETS);
    bets[seat] = { entropy: sent, unanswered: unanswered + 1, sentAt: Date.now(), certain };
    saveObservations(this.#observations);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} [practice] whether the table is shown as a practice table
   */
  observe(frame, practice = true) {
    const observations = this.#observations;
    // A lower version means that a backup was restored. What we saw after that backup no longer applies.
    if (observations.last && frame.version < observations.last.version) {
      Object.assign(observations, { last: null, shoes: [] });
    }
    if (frame.version !== observations.last?.version) this.#recordFrame(frame, practice);
    for (const shoe of observations.shoes) {
      if (shoe.commitment !== frame.commitment && !this.#lookedUp.has(shoe)) void this.#lookUp(shoe);
    }
    saveObservations(observations);
  }

  /** @type {(frame: Frame, practice: boolean) => void} */
  #recordFrame(frame, practice) {
    const { last } = this.#observations;
    const result = /** @type {Result | null} */ (frame.result);
    const follows = frame.version - 1 === last?.version;
    const bets = last && this.#find(last.commitment)?.rounds[last.round]?.bets;
    if (bets) followBets(bets, frame.events, follows);

    /** @type {(commitment: string, number: number) => SeenRound} */
    const seen = (commitment, number) => {
      let shoe = this.#find(commitment);
      if (!shoe) {
        shoe = { commitment, practice, rounds: {} };
        this.#observations.shoes = [...this.#observations.shoes, shoe].slice(-REMEMBERED_SHOES);
        if (number === 1 || follows) shoe.opening = number;
        if (number === last?.round) {
          if (follows) this.#report("mismatch", last.commitment);
          shoe.sealedLate = Object.keys(bets ?? {}).length > 0;
        }
      }
      delete shoe.rounds[number - REMEMBERED_ROUNDS];
      return (shoe.rounds[number] ??= { order: [], shown: [], seats: [], bets: {} });
    };

    if (result && (result.round === last?.round || this.#find(result.shoe.commitment))) {
      const round = seen(result.shoe.commitment, result.round);
      noteCards(round, result, frame.events);
      notePositions(round, result.cards);
      round.settled = { offset: result.shoe.offset, practiceCards: result.shoe.practice_cards };
      if (result.shoe.seed) this.#checkProof(result.shoe);
    }
    const round = seen(frame.commitment, frame.round);
    if (frame.phase === "betting") round.cardsLeft ??= frame.cards_left;
    else {
      noteCards(round, frame, frame.events);
      if (this.#observations.verdict?.commitment !== frame.commitment) this.#report("pending", frame.commitment);
    }
    for (const event of frame.events) {
      if (event.type === "shoe_retired") this.#checkProof(/** @type {Proof & FrameEvent} */ (event));
    }
    this.#observations.last = { version: frame.version, round: frame.round, commitment: frame.commitment };
  }

  /**
   * Fetches and checks the proof of a shoe that was retired while this browser was disconnected.
   * @param {SeenShoe} shoe
   */
  async #lookUp(shoe) {
    this.#lookedUp.add(shoe);
    const after = Math.max(...Object.keys(shoe.rounds).map(Number)) - 1;
    for (const delay of LOOKUP_DELAYS_MS) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      const proofs = await retiredShoes(this.#observations.code, after);
      const proof = proofs.find(({ commitment }) => commitment === shoe.commitment);
      if (proof) this.#checkProof(proof);
      if (proofs.length) break;
    }
    if (this.#observations.shoes.includes(shoe)) this.#finishShoe(shoe, "lost");
    saveObservations(this.#observations);
  }

  /** @param {Proof} proof */
  #checkProof(proof) {
    const shoe = this.#find(proof.commitment);
    if (shoe) this.#finishShoe(shoe, checkShoe(shoe, proof));
  }

  /** @type {(shoe: SeenShoe, status: Verdict["status"]) => void} */
  #finishShoe(shoe, status) {
    this.#observations.shoes = this.#observations.shoes.filter((other) => other !== shoe);
    const sawCards = Object.values(shoe.rounds).some((round) => round.order.length);
    if (sawCards || status === "mismatch") this.#report(status, shoe.commitment);
  }

  /** @type {(status: Verdict["status"], commitment: string) => void} A mismatch is never overwritten. */
  #report(status, commitment) {
    if (this.#observations.verdict?.status === "mismatch") return;
    this.#observations.verdict = { status, commitment };
    this.#onVerdict({ status, commitment });
  }

  /** @param {string | undefined} commitment */
  #find(commitment) {
    return this.#observations.shoes.find((shoe) => shoe.commitment === commitment);
  }
}

/**
 * Keeps track of whether each seat's current bet came from this page: another tab or device may replace it.
 * @type {(bets: SeenRound["bets"], events: FrameEvent[], follows: boolean) => void}
 */
function followBets(bets, events, follows) {
  if (!follows) for (const bet of Object.values(bets)) bet.certain = false;
  for (const { type, seat = -1, amount } of events) {
    const bet = bets[seat];
    if (!["bet", "sealed"].includes(type) || !bet) continue;
    // After a bet is taken back, a tournament's table may stake the minimum for the seat, with no entropy.
    if (amount === 0) bet.certain = false;
    else if (bet.unanswered) {
      bet.unanswered -= 1;
      bet.certain = Date.now() - bet.sentAt < BET_ANSWER_MS;
    } else delete bets[seat];
  }
}

/** @type {(code: string, after: number) => Promise<Proof[]>} Empty if the request fails. */
async function retiredShoes(code, after) {
  try {
    const response = await fetchOrGiveUp(`/api/tables/${code}/shoes/?after=${after}`);
    return (await response.json()).shoes ?? [];
  } catch {
    return [];
  }
}
