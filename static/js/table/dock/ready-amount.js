/** What a seat may bet, and what Bet stakes if nothing is typed. */

import { openingBet } from "../chips.js";
import { sideTotal } from "../scene.js";

/** @import { Frame, Rules, Seat } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/** @type {(seat: Seat, rules: Rules) => {least: number, most: number}} */
export function limitsOf(seat, rules) {
  const staked = seat.bet && seat.bet + sideTotal(seat.side);
  return { least: rules.min_bet, most: Math.min(rules.max_bet, Math.floor(seat.stack + staked)) };
}

export class ReadyAmount {
  /** @type {Map<number, {amount: number, round: number}>} By sitting. New rules may return a bet before it is dealt. */
  #placed = new Map();

  /** @param {Session} session */
  constructor(session) {
    /** @param {Pick<Frame, "round"> & {seats: Seat[]}} table */
    const note = ({ seats, round }) => {
      for (const { sitting, bet } of seats) {
        if (bet) this.#placed.set(sitting, { amount: bet, round });
        // A bet that goes within its own round was taken back by the player.
        else if (this.#placed.get(sitting)?.round === round) this.#placed.delete(sitting);
      }
    };
    if (session.gaps.beforeLoad) note(session.gaps.beforeLoad.frame);
    session.connection.frameReceived.listen(note);
  }

  /** @type {(seat: Seat, rules: Rules) => number} The last bet again. Failing that, no more than the table demands or than that bet was. */
  of(seat, rules) {
    const [{ least, most }, placed] = [limitsOf(seat, rules), this.#placed.get(seat.sitting)];
    const last = placed && placed.round > (seat.last_round ?? 0) ? placed.amount : seat.last_bet;
    return [last && Math.max(last, least), openingBet(rules), least].find((amount) => amount >= least && amount <= most) ?? 0;
  }
}
