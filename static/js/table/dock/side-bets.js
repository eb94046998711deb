/** The two spots for side bets. A tap on one steps through shares of the bet, and Bet stakes them with it. */

import { find, setText } from "../../common/dom.js";
import { formatChips, formatNet } from "../../common/i18n.js";
import { commandButtons, dialogNamed, openDialog } from "../dialogs/dialogs.js";
import { offer, onPress } from "./buttons.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */

const SHARES = [0, 0.1, 0.25, 0.5, 1];

/** @type {(share: number, bet: number) => number} */
const amountOf = (share, bet) => share && bet && Math.max(1, Math.floor(share * bet));

export class SideBets {
  #root = find("#side-bets", HTMLElement);
  #spots = new Map([...this.#root.querySelectorAll("button")].flatMap((spot) => (spot.value ? [[spot.value, spot]] : [])));
  /** @type {Map<string, number>} By sitting and kind. They stay for the next round, as the bet does. */
  #shares = new Map();
  #bet = 0;
  #session;

  /**
   * @param {Session} session
   * @param {() => void} onEdit
   */
  constructor(session, onEdit) {
    this.#session = session;
    commandButtons("pay_tables", () => openDialog("side"));
    for (const [kind, spot] of this.#spots) {
      onPress(spot, () => {
        const seat = session.view?.focus;
        if (!seat) return;
        const now = this.wanted(seat, this.#bet)[kind] ?? 0;
        this.#shares.set(`${seat.sitting} ${kind}`, SHARES.find((share) => amountOf(share, this.#bet) > now) ?? 0);
        onEdit();
      });
    }
    session.connection.helloReceived.listen(({ rules }) => {
      for (const edge of dialogNamed("side").querySelectorAll("[data-decks]"))
        edge.toggleAttribute("hidden", edge.getAttribute("data-decks") !== String(rules.decks));
    });
  }

  /** @type {(seat: Seat, bet: number) => Record<string, number>} What would be staked with this bet. */
  wanted(seat, bet) {
    if (!this.#session.view?.rules.side_bets) return {};
    const amounts = [...this.#spots.keys()].map((kind) => {
      const share = this.#shares.get(`${seat.sitting} ${kind}`);
      // After a reload, the page knows only what is staked.
      return [kind, share === undefined ? Math.min(this.#staked(seat, kind), bet) : amountOf(share, bet)];
    });
    return Object.fromEntries(amounts);
  }

  /** @type {(seat: Seat, bet: number) => boolean} */
  differFromStaked(seat, bet) {
    return Object.entries(this.wanted(seat, bet)).some(([kind, amount]) => amount !== this.#staked(seat, kind));
  }

  clear() {
    for (const kind of this.#spots.keys()) this.#shares.delete(`${this.#session.view?.focus?.sitting} ${kind}`);
  }

  /** @type {(view: View, bet: number | null) => void} `bet` is the amount on the Bet button, or null if bets are closed. */
  draw({ rules, focus, scene }, bet) {
    this.#root.hidden = !rules.side_bets || !focus || scene.closed;
    find("#dock", HTMLElement).classList.toggle("dock--side-bets", !this.#root.hidden);
    if (!focus) return;
    this.#bet = bet ?? 0;
    for (const [kind, spot] of this.#spots) {
      const dealt = bet === null ? focus.side?.[kind] : undefined;
      const amount = bet === null ? (dealt?.amount ?? 0) : (this.wanted(focus, bet)[kind] ?? 0);
      setText(find("b", HTMLElement, spot), dealt?.net ? formatNet(dealt.net) : formatChips(amount));
      spot.dataset.state = dealt?.net ? (dealt.net > 0 ? "won" : "lost") : amount ? "staked" : "";
      offer(spot, Boolean(bet) && !scene.paused_by);
    }
  }

  /** @type {(seat: Seat, kind: string) => number} */
  #staked(seat, kind) {
    return seat.bet ? (seat.side?.[kind]?.amount ?? 0) : 0;
  }
}
