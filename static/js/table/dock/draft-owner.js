/** Whose amount is in the field. When it can no longer be staked for that name, it is taken out, and the player is told. */

import { parseBet } from "../../common/amounts.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { namePrefix } from "../words.js";
import { limitsOf } from "./ready-amount.js";

/** @import { Session, View } from "../session.js" */
/** @import { AmountField } from "./amount-field.js" */

export class DraftOwner {
  /** The amount was typed while the name on show was sitting out or leaving. */
  isForNextName = false;
  /** @type {number | undefined} */
  #sitting;
  #session;
  #field;
  #onLoss;

  /**
   * @param {Session} session
   * @param {AmountField} field
   * @param {() => void} onLoss an amount was taken out while bets were still open
   */
  constructor(session, field, onLoss) {
    this.#session = session;
    this.#field = field;
    this.#onLoss = onLoss;
  }

  /** @type {(view: View, isSending: boolean) => void} `isSending` is true while a bet is on its way. */
  follow(view, isSending) {
    if (view.scene.phase !== "betting" && this.#field.isTyped && !isSending) this.#dropAtDeal(view);
    this.#dropIfNameChanged(view, isSending);
  }

  /** A bet has been answered, so what was typed meanwhile is for whoever is asked next. */
  release() {
    this.#sitting = undefined;
  }

  /** @param {View} view By now the controls may be for another name, the first to play. */
  #dropAtDeal({ scene, rules, mine }) {
    const text = this.#field.text.trim();
    this.#field.text = "";
    const seat = mine.length > 1 ? mine.find(({ sitting }) => sitting === this.#sitting && !this.isForNextName) : mine[0];
    if (seat?.bet && parseBet(text, limitsOf(seat, rules)).amount === seat.bet) return;
    const warning = interpolate(gettext("The cards were dealt first, so %(text)s was not staked."), { text });
    const hasNotBetSince = this.#session.untilNext("bet");
    // A tournament bets for someone who does not, and the warning would be taken for one about that round.
    const isLatestDeal = () => (this.#session.view?.focus?.last_round ?? 0) <= scene.round;
    this.#session.warned.emit((seat ? namePrefix(seat, mine) : "") + warning, () => hasNotBetSince() && isLatestDeal());
  }

  /** @type {(view: View, isSending: boolean) => void} An amount passes to the next name only if it was typed once the last was done. */
  #dropIfNameChanged({ focus, mine }, isSending) {
    const before = this.#sitting;
    this.#sitting = focus?.sitting;
    if (before === undefined || before === focus?.sitting) return;
    const hasJustBet = isSending && mine.some(({ sitting, bet }) => sitting === before && bet);
    const [text, isPassedOn] = [this.#field.text.trim(), focus && (hasJustBet || this.isForNextName)];
    this.isForNextName = false;
    if (!text || isPassedOn) return;
    this.#field.text = "";
    if (!focus) return;
    this.#onLoss();
    const template = gettext("The controls have moved on to %(name)s, so %(text)s was not staked.");
    this.#session.warned.emit(interpolate(template, { name: focus.name, text }), this.#session.untilNext("bet"));
  }
}
