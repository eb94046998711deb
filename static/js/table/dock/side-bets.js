/** The two spots for side bets. A tap on one steps through shares of the bet, and Bet stakes them with it. */

import { shortChips } from "../../common/amounts.js";
import { find, setText } from "../../common/dom.js";
import { formatChips, formatNet, gettext } from "../../common/i18n.js";
import { commandButtons, dialogNamed, openDialog } from "../dialogs/dialogs.js";
import { sideTotal } from "../scene.js";
import { namePrefix } from "../words.js";
import { offer, onPress } from "./buttons.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */

const SHARES = [0, 0.1, 0.25, 0.5, 1];

/** @type {(share: number, bet: number) => number} */
const amountOf = (share, bet) => share && bet && Math.max(1, Math.floor(share * bet));

/** @param {number} amount The smallest spot has room for five digits. */
const spotChips = (amount) => (amount < 100_000 ? formatChips(amount) : shortChips(amount));

export class SideBets {
  #root = find("#side-bets", HTMLElement);
  #spots = new Map([...this.#root.querySelectorAll("button")].flatMap((spot) => (spot.value ? [[spot.value, spot]] : [])));
  /** @type {Map<string, number>} By sitting and kind. They stay for the next round, as the bet does. */
  #shares = new Map();
  /** @type {Set<number>} The sittings whose spots have been tapped since they last pressed Bet. */
  #edited = new Set();
  /** @type {Map<number, string>} By sitting, the stakes that this page last saw. */
  #seen = new Map();
  #bet = 0;
  #isFirstDraw = true;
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
        // If the chips go no further, it comes round to nothing.
        if (this.wanted(seat, this.#bet)[kind] === now) this.#shares.set(`${seat.sitting} ${kind}`, 0);
        this.#edited.add(seat.sitting);
        onEdit();
      });
    }
    session.changed.listen((view) => this.#dropMissedEdits(view));
    session.connection.helloReceived.listen(({ rules }) => {
      for (const edge of dialogNamed("side").querySelectorAll("[data-decks]"))
        edge.toggleAttribute("hidden", edge.getAttribute("data-decks") !== String(rules.decks));
    });
  }

  /** @type {(seat: Seat, bet: number) => Record<string, number>} What would be staked with this bet, as far as the chips go. */
  wanted(seat, bet) {
    if (!this.#session.view?.rules.side_bets) return {};
    let chipsLeft = Math.max(0, Math.floor(seat.stack + (seat.bet && seat.bet + sideTotal(seat.side)) - bet));
    const amounts = [...this.#spots.keys()].map((kind) => {
      const share = this.#shares.get(`${seat.sitting} ${kind}`);
      const amount = Math.min(share === undefined ? this.#staked(seat, kind) : amountOf(share, bet), bet, chipsLeft);
      chipsLeft -= amount;
      return [kind, amount];
    });
    return Object.fromEntries(amounts);
  }

  /** @type {(seat: Seat, bet: number) => boolean} */
  differFromStaked(seat, bet) {
    return Object.entries(this.wanted(seat, bet)).some(([kind, amount]) => amount !== this.#staked(seat, kind));
  }

  /** @type {(seat: Seat, bet: number) => Record<string, number>} Like `wanted`, as Bet is pressed. */
  toStake(seat, bet) {
    this.#edited.delete(seat.sitting);
    return this.wanted(seat, bet);
  }

  /** @param {Seat | undefined} seat */
  clear(seat) {
    for (const kind of this.#spots.keys()) this.#shares.delete(`${seat?.sitting} ${kind}`);
  }

  /**
   * @param {View} view
   * @param {number | null} bet the amount on the Bet button, or null if bets are closed
   * @param {boolean} [isSending]
   */
  draw({ rules, focus, scene, mine }, bet, isSending = false) {
    this.#root.hidden = !rules.side_bets || !focus || scene.closed;
    find("#dock", HTMLElement).classList.toggle("dock--side-bets", !this.#root.hidden);
    if (!focus) return;
    this.#bet = bet ?? 0;
    if (this.#isFirstDraw) for (const seat of mine) this.#recallShares(seat, scene);
    this.#isFirstDraw = false;
    for (const seat of mine) this.#followStakes(seat, scene);
    for (const [kind, spot] of this.#spots) {
      const dealt = bet === null ? focus.side?.[kind] : undefined;
      const amount = bet === null ? (dealt?.amount ?? 0) : (this.wanted(focus, bet)[kind] ?? 0);
      setText(find("b", HTMLElement, spot), dealt?.net ? formatNet(dealt.net, spotChips) : spotChips(amount));
      spot.dataset.state = dealt?.net ? (dealt.net > 0 ? "won" : "lost") : amount ? "staked" : "";
      offer(spot, Boolean(bet) && !scene.paused_by && !isSending);
    }
  }

  /** @type {(seat: Seat, scene: View["scene"]) => void} The player may have bet from another device. */
  #followStakes(seat, scene) {
    const stakes = [seat.bet, ...[...this.#spots.keys()].map((kind) => this.#staked(seat, kind))].join();
    const isNew = stakes !== this.#seen.get(seat.sitting);
    this.#seen.set(seat.sitting, stakes);
    if (!isNew || !seat.bet || this.#edited.has(seat.sitting) || !this.differFromStaked(seat, seat.bet)) return;
    this.clear(seat);
    this.#recallShares(seat, scene);
  }

  /** @type {(seat: Seat, scene: View["scene"]) => void} After a reload, from what is staked or was in the last round. */
  #recallShares(seat, { result }) {
    const last = seat.bet ? seat : result?.seats.find(({ sitting }) => sitting === seat.sitting);
    for (const [kind, { amount }] of Object.entries(last?.side ?? {})) {
      const share = SHARES.find((each) => amountOf(each, last?.bet ?? 0) === amount);
      if (share) this.#shares.set(`${seat.sitting} ${kind}`, share);
    }
  }

  /** @param {View} view */
  #dropMissedEdits({ scene, mine }) {
    if (scene.phase === "betting") return;
    const missed = mine.filter((seat) => this.#edited.has(seat.sitting) && seat.bet && this.differFromStaked(seat, seat.bet));
    this.#edited.clear();
    const warning = gettext("The cards were dealt first, so your side bets did not change.");
    for (const seat of missed) this.#session.warned.emit(namePrefix(seat, mine) + warning, this.#session.untilNext("bet"));
  }

  /** @type {(seat: Seat, kind: string) => number} */
  #staked(seat, kind) {
    return seat.bet ? (seat.side?.[kind]?.amount ?? 0) : 0;
  }
}
