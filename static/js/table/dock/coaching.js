/** The coach at the table: a hint and its figures, and a correction after a mistake for those who want one. */

import { element, find, markName, setText } from "../../common/dom.js";
import { formatNet, gettext, interpolate, language } from "../../common/i18n.js";
import { actionName } from "../../common/labels.js";
import { preferences, remember } from "../../common/preferences.js";
import { dialogNamed, openDialog } from "../dialogs/dialogs.js";
import { offer, onPress } from "./buttons.js";

/** @import { Count, Explanation, Review, Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */
/** @typedef {Explanation & Partial<Count> & {prompt: number, stake: number, isEvenMoney: boolean}} Hint */

// A second tap that comes this soon after the hint is the rest of a double tap, and does not ask for the figures.
const DOUBLE_TAP_MS = 600;
const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });

/** @type {(label: string, value: string) => HTMLElement} */
const row = (label, value) => element("tr", {}, element("th", { scope: "row" }, label), element("td", { class: "number" }, value));

/** @param {Hint} hint */
function showFigures({ isEvenMoney, why, chart_note: chartNote, values, chances, stake, running_count: running, true_count: trueCount }) {
  setText(find("#figures-why", HTMLElement), `${why} ${chartNote}`);
  const moves = Object.entries(values).sort(([, one], [, other]) => other - one);
  find("#figures-moves", HTMLElement).replaceChildren(...moves.map(([action, value]) => row(actionName(action, isEvenMoney), formatNet(value * stake))));
  /** @type {[string, number][]} */
  const odds = [
    [gettext("The dealer has blackjack"), chances.dealer_blackjack],
    [gettext("The dealer busts"), chances.dealer_busts],
    [gettext("Your next card busts you"), chances.next_card_busts],
    [gettext("Standing wins"), chances.standing_wins],
  ];
  const rows = odds.filter(([, chance]) => chance > 0).map(([label, chance]) => row(label, percent.format(chance)));
  if (running !== undefined && trueCount !== undefined)
    rows.push(row(gettext("Running count"), formatNet(running)), row(gettext("True count"), formatNet(trueCount)));
  find("#figures-chances", HTMLElement).replaceChildren(...rows);
  openDialog("figures");
}

/** @type {(review: Review, isEvenMoney: boolean) => string} */
function correctionText({ action, best, why, chart_note: chartNote }, isEvenMoney) {
  const moves = { action: actionName(action, isEvenMoney), best: actionName(best, isEvenMoney) };
  const verdict = interpolate(gettext("You chose “%(action)s”; “%(best)s” was best."), moves);
  return `${verdict} ${why} ${chartNote}`;
}

export class Coaching {
  /** Whether hints count the cards of earlier rounds. */
  isCounting = false;
  #button = find("#hint", HTMLButtonElement);
  #correction = find("#correction", HTMLElement);
  #session;
  #dock;
  /** @type {Hint | null} */
  #hint = null;
  #hintedAt = 0;
  #wasEvenMoney = false;

  /**
   * @param {Session} session
   * @param {Dock} dock
   */
  constructor(session, dock) {
    this.#session = session;
    this.#dock = dock;
    onPress(this.#button, () => this.#ask());

    const wanted = find("#corrections", HTMLInputElement);
    wanted.checked = preferences.corrections;
    wanted.addEventListener("change", () => remember({ corrections: wanted.checked }));
    session.connection.helloReceived.listen(({ rules }) => wanted.closest("label")?.toggleAttribute("hidden", !rules.hints));
    session.connection.reviewReceived.listen((review) => review.defence || this.#correct(review));
    // The figures are for one question, and would hide what became of it.
    session.changed.listen(({ focus }) => focus?.prompt !== this.#hint?.prompt && dialogNamed("figures").close());
    session.eventShown.listen(({ type }) => type === "deal" && setText(this.#correction, ""));
    this.#correction.addEventListener("click", () => setText(this.#correction, ""));
  }

  /** @param {Review} review On a shared screen it says whose move it was, since the next name may be playing. */
  #correct(review) {
    const mine = this.#session.view?.mine ?? [];
    const name = mine.length > 1 && mine.find(({ seat }) => seat === review.seat)?.name;
    const text = correctionText(review, this.#wasEvenMoney);
    setText(this.#correction, name ? `${markName(name)}: ${text}` : text);
  }

  /** @param {Seat} seat */
  bestFor(seat) {
    return this.#hint?.prompt === seat.prompt ? this.#hint.best : null;
  }

  /** Call this as a move is made. It returns the fields to send with it. */
  noteMove() {
    this.#wasEvenMoney = Boolean(this.#session.view?.focus?.even_money);
    setText(this.#correction, "");
    return preferences.corrections && this.#session.view?.rules.hints ? { review: true } : {};
  }

  /** @type {(view: View, asked: boolean) => void} */
  draw({ rules, focus }, asked) {
    const buttons = find(focus?.actions.includes("decline") ? ".controls__row--insurance" : ".controls__row--more", HTMLElement);
    if (this.#button.parentElement !== buttons) buttons.append(this.#button);
    this.#button.hidden = !rules.hints;
    offer(this.#button, asked);
    setText(find("span", HTMLElement, this.#button), focus && this.bestFor(focus) ? gettext("Figures") : gettext("Hint"));
  }

  async #ask() {
    const seat = this.#session.view?.focus;
    if (!seat || seat.prompt === null) return;
    const { prompt } = seat;
    if (this.#hint?.prompt === prompt) {
      if (performance.now() - this.#hintedAt > DOUBLE_TAP_MS) showFigures(this.#hint);
      return;
    }
    const reply = await this.#session.command("hint", { seat: seat.seat, prompt, counting: this.isCounting });
    if (!reply.ok || this.#session.view?.focus?.prompt !== prompt) return;
    const explanation = /** @type {Explanation} */ (/** @type {unknown} */ (reply));
    const isEvenMoney = Boolean(seat.even_money);
    this.#hint = { ...explanation, prompt, isEvenMoney, stake: seat.hands[seat.hand ?? 0].stake ?? seat.bet };
    this.#hintedAt = performance.now();
    this.#session.redraw();
    this.#dock.showNote(explanation.chart_note || `${actionName(explanation.best, isEvenMoney)}. ${explanation.why}`);
  }
}
