/** Watches a table's frames, and checks each retired shoe against what it saw. */

import { judge } from "./check.js";
import { keep, recall } from "./memory.js";
import { toHex } from "./sha256.js";
import { noteCards, place } from "./sightings.js";

/** @import { SeenShoe } from "./check.js" */
/** @import { Verdict } from "./memory.js" */
/** @import { Proof } from "./shuffle.js" */
/** @import { Felt, FrameEvent, SeenRound } from "./sightings.js" */
/** @typedef {Felt & {round: number, cards: string[], shoe: Proof & {offset: number, practice_cards: number}}} Result */
/** @typedef {{version: number, round: number, commitment: string, phase: string, cards_left: number}} Position */
/** @typedef {Felt & Position & {result: object | null, events: {type: string}[]}} Frame */

const ENTROPY_BYTES = 16;
const REMEMBERED_SHOES = 8;
const REMEMBERED_ROUNDS = 100;
const REMEMBERED_BETS = 100;
// A bet that shows up later than this may be another tab's, after ours was refused.
const BET_ANSWER_MS = 3000;
const LOOKUP_DELAYS_MS = [0, 1000, 2000, 5000, 15_000, 60_000];

export function makeEntropy() {
  return toHex(crypto.getRandomValues(new Uint8Array(ENTROPY_BYTES)));
}

export class ShuffleWitness {
  #memory;
  #onVerdict;
  /** @type {WeakSet<SeenShoe>} */
  #lookedUp = new WeakSet();

  /**
   * @param {string} code
   * @param {(verdict: Verdict) => void} onVerdict "lost" stands for every shoe that could not be checked
   */
  constructor(code, onVerdict) {
    this.#memory = recall(code);
    this.#onVerdict = onVerdict;
    if (this.#memory.verdict) onVerdict(this.#memory.verdict);
  }

  /**
   * Call it before the bet is sent.
   * @param {number} round
   * @param {number} seat
   * @param {string} entropy
   */
  noteBet(round, seat, entropy) {
    const bets = this.#find(this.#memory.last?.commitment)?.rounds[round]?.bets;
    if (!bets) return;
    const { entropy: earlier = [], unanswered = 0, certain = false } = bets[seat] ?? {};
    const sent = [...earlier, entropy].slice(-REMEMBERED_BETS);
    bets[seat] = { entropy: sent, unanswered: unanswered + 1, sentAt: Date.now(), certain };
    keep(this.#memory);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} [practice] whether the table is shown as a practice table
   */
  observe(frame, practice = true) {
    const memory = this.#memory;
    // The table went back in time with a restored backup, so what was seen may never have happened.
    if (memory.last && frame.version < memory.last.version) Object.assign(memory, { last: null, shoes: [] });
    if (frame.version !== memory.last?.version) this.#take(frame, practice);
    for (const shoe of memory.shoes) {
      if (shoe.commitment !== frame.commitment && !this.#lookedUp.has(shoe)) void this.#lookUp(shoe);
    }
    keep(memory);
  }

  /** @type {(frame: Frame, practice: boolean) => void} */
  #take(frame, practice) {
    const { last } = this.#memory;
    const result = /** @type {Result | null} */ (frame.result);
    const follows = frame.version - 1 === last?.version;
    const bets = last && this.#find(last.commitment)?.rounds[last.round]?.bets;
    if (bets) followBets(bets, frame.events, follows);

    /** @type {(commitment: string, number: number) => SeenRound} */
    const seen = (commitment, number) => {
      let shoe = this.#find(commitment);
      if (!shoe) {
        shoe = { commitment, practice, rounds: {} };
        this.#memory.shoes = [...this.#memory.shoes, shoe].slice(-REMEMBERED_SHOES);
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
      place(round, result.cards);
      round.settled = { offset: result.shoe.offset, practiceCards: result.shoe.practice_cards };
      if (result.shoe.seed) this.#conclude(result.shoe);
    }
    const round = seen(frame.commitment, frame.round);
    if (frame.phase === "betting") round.cardsLeft ??= frame.cards_left;
    else {
      noteCards(round, frame, frame.events);
      if (this.#memory.verdict?.commitment !== frame.commitment) this.#report("pending", frame.commitment);
    }
    for (const event of frame.events) {
      if (event.type === "shoe_retired") this.#conclude(/** @type {Proof & FrameEvent} */ (event));
    }
    this.#memory.last = { version: frame.version, round: frame.round, commitment: frame.commitment };
  }

  /** @param {SeenShoe} shoe It was retired while this browser was away. */
  async #lookUp(shoe) {
    this.#lookedUp.add(shoe);
    const after = Math.max(...Object.keys(shoe.rounds).map(Number)) - 1;
    for (const delay of LOOKUP_DELAYS_MS) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      const proofs = await retiredShoes(this.#memory.code, after);
      const proof = proofs.find(({ commitment }) => commitment === shoe.commitment);
      if (proof) this.#conclude(proof);
      if (proofs.length) break;
    }
    if (this.#memory.shoes.includes(shoe)) this.#close(shoe, "lost");
    keep(this.#memory);
  }

  /** @param {Proof} proof */
  #conclude(proof) {
    const shoe = this.#find(proof.commitment);
    if (shoe) this.#close(shoe, judge(shoe, proof));
  }

  /** @type {(shoe: SeenShoe, status: Verdict["status"]) => void} */
  #close(shoe, status) {
    this.#memory.shoes = this.#memory.shoes.filter((other) => other !== shoe);
    const sawCards = Object.values(shoe.rounds).some((round) => round.order.length);
    if (sawCards || status === "mismatch") this.#report(status, shoe.commitment);
  }

  /** @type {(status: Verdict["status"], commitment: string) => void} A later honest shoe excuses nothing. */
  #report(status, commitment) {
    if (this.#memory.verdict?.status === "mismatch") return;
    this.#memory.verdict = { status, commitment };
    this.#onVerdict({ status, commitment });
  }

  /** @param {string | undefined} commitment */
  #find(commitment) {
    return this.#memory.shoes.find((shoe) => shoe.commitment === commitment);
  }
}

/**
 * Keeps track of whether each seat's standing bet is this page's: another tab or device may replace it.
 * @type {(bets: SeenRound["bets"], events: FrameEvent[], follows: boolean) => void}
 */
function followBets(bets, events, follows) {
  if (!follows) for (const bet of Object.values(bets)) bet.certain = false;
  for (const { type, seat = -1, amount } of events) {
    const bet = bets[seat];
    if (type !== "bet" || !amount || !bet) continue;
    if (bet.unanswered) {
      bet.unanswered -= 1;
      bet.certain = Date.now() - bet.sentAt < BET_ANSWER_MS;
    } else delete bets[seat];
  }
}

/** @type {(code: string, after: number) => Promise<Proof[]>} Empty while the server cannot say. */
async function retiredShoes(code, after) {
  try {
    const response = await fetch(`/api/tables/${code}/shoes/?after=${after}`);
    return (await response.json()).shoes ?? [];
  } catch {
    return [];
  }
}
