/**
 * The betting controls. Chips, ×2 and typing only prepare an amount. Bet alone stakes it, because a bet can
 * start the deal at once.
 */

import { parseBet, shortChips } from "../../common/amounts.js";
import { element, find, setText } from "../../common/dom.js";
import { formatChips, gettext, interpolate } from "../../common/i18n.js";
import { chipElement, trayValues } from "../chips.js";
import { isTooLate } from "../late-commands.js";
import { play } from "../sounds.js";
import { namePrefix, statusText, timedOutText } from "../words.js";
import { AmountField } from "./amount-field.js";
import { AmountSeries } from "./amount-series.js";
import { offer, onPress, pressByKey } from "./buttons.js";
import { DraftOwner } from "./draft-owner.js";
import { ReadyAmount, limitsOf } from "./ready-amount.js";
import { SideBets } from "./side-bets.js";

/** @import { Reply, Rules, Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */

export class BetControls {
  #tray = find("#tray", HTMLElement);
  field = new AmountField(() => this.#chosen(), () => this.#edited());
  #place = find("#bet", HTMLButtonElement);
  #double = find("#double-bet", HTMLButtonElement);
  #clear = find("#clear-bet", HTMLButtonElement);
  #session;
  #dock;
  #entropyFor;
  #ready;
  /** The amount of a bet that is on its way, or 0. */
  #sending = 0;
  #series = new AmountSeries();
  #draftOwner;
  /** @type {{seat: Seat, round: number} | null} The name that `#waitForLastName` brought back, as it was before. */
  #recalled = null;

  /**
   * @param {Session} session
   * @param {Dock} dock
   * @param {(round: number, seat: number) => string} entropyFor
   */
  constructor(session, dock, entropyFor) {
    this.#session = session;
    this.#dock = dock;
    this.#entropyFor = entropyFor;
    this.#ready = new ReadyAmount(session);
    this.#draftOwner = new DraftOwner(session, this.field, () => this.#series.noteLoss());
    this.sideBets = new SideBets(session, () => this.#chosen());
    find("#bet-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.confirm();
    });
    onPress(this.#place, () => this.#stake());
    onPress(this.#double, () => this.#setDraft(2 * this.#amount()));
    onPress(this.#clear, () => this.#takeBack());
    session.changed.listen((view) => this.#draftOwner.follow(view, this.#sending > 0));
    for (const { fields, sitting, answer } of session.resumed.filter(({ type }) => type === "bet")) {
      this.#sending = fields.amount ?? 0;
      this.#finishBet(answer, { sitting, round: fields.round, typed: formatChips(this.#sending) });
    }
  }

  confirm() {
    const isInStep = this.#series.noteEnter(this.field.text);
    if (isInStep && pressByKey(this.#place)) return;
    const { mine = [], scene } = this.#session.view ?? {};
    if (mine.length > 1 && !scene?.paused_by) {
      this.#series.noteMiss(this.field.text);
      const warning = gettext("That bet came too soon. Wait two seconds, check the name and the amount, and bet again.");
      if (this.field.isTyped) this.#session.warned.emit(warning, this.#session.untilNext("bet"));
    }
    this.#dock.guard.noteTap(this.#place.getBoundingClientRect());
    this.#dock.noteRefused(this.#place);
    this.field.selectUnstaked();
  }

  noteLostAmount() {
    if ((this.#session.view?.mine.length ?? 0) > 1) this.#series.noteLoss();
  }

  /** @param {View} view */
  isUnfinished({ focus }) {
    return this.field.isTyped || !focus?.bet || this.sideBets.differFromStaked(focus, focus.bet);
  }

  /** @param {View} view */
  progress(view) {
    if (this.#sending) return "sending";
    return this.isUnfinished(view) ? "unfinished" : "done";
  }

  /** @param {View} view The seat that is asked to bet, as its timeout left it, if it had one. */
  timedOutSeat({ focus, scene }) {
    if (focus?.timed_out) return focus;
    const { seat, round } = this.#recalled ?? {};
    return focus && !focus.bet && !focus.away && seat?.sitting === focus.sitting && round === scene.round ? seat : undefined;
  }

  /** @param {View} view */
  draw(view) {
    const { focus, scene, rules } = view;
    if (!focus) return "";
    const open = !scene.paused_by && !this.#sending && !this.#isSteppingOut();
    const { most } = limitsOf(focus, rules);
    const [typed, amount] = [this.field.isTyped, this.#amount()];
    const side = Object.values(this.sideBets.wanted(focus, amount)).reduce((sum, each) => sum + each, 0);

    this.sideBets.draw(view, amount, this.#sending > 0 || this.#isSteppingOut());
    this.#drawTray(rules);
    for (const chip of this.#tray.querySelectorAll("button"))
      offer(chip, open && (this.#draft() || focus.bet) + Number(chip.value) <= most);
    offer(this.#place, open && (typed || (this.isUnfinished(view) && amount > 0)));
    offer(this.#double, open && amount > 0 && 2 * amount <= most);
    offer(this.#clear, open && (typed || focus.bet > 0 || side > 0));
    // While friends gather, the host's gold button is Invite or Start.
    this.#place.classList.toggle("button--primary", !(view.hosting && scene.opening === "gathering"));
    setText(find("small", HTMLElement, this.#place), side ? `${shortChips(amount)} + ${shortChips(side)}` : amount ? formatChips(amount) : "");
    return this.#promptFor(focus, view);
  }

  /** @type {(seat: Seat, view: View) => string} */
  #promptFor(seat, view) {
    const { mine, rules, scene, hosting } = view;
    const values = { name: seat.name, amount: formatChips(this.#draft()) };
    const whose = namePrefix(seat, mine);
    if (this.#draft() && this.#draft() !== seat.bet && !this.#sending)
      return whose + (this.#limitText(seat, rules) || interpolate(gettext("%(amount)s is not bet yet. Press Bet."), values));
    if (seat.bet && this.isUnfinished(view) && !this.field.isTyped && !this.#sending) return gettext("Press Bet to change your side bets.");
    if (seat.sealed) return `${gettext("Your bet is sealed.")} ${statusText(view)}`;
    if (scene.tournament && seat.timed_out) return timedOutText(seat, scene);
    if (seat.bet) return hosting && scene.opening === "gathering" ? gettext("Your bet is in.") : "";
    if (seat.stack < rules.min_bet) return whose + this.#limitText(seat, rules);
    const invitation = mine.length > 1 ? interpolate(gettext("%(name)s, place your bet."), values) : "";
    const timedOut = this.timedOutSeat(view);
    if (timedOut) return `${timedOutText(timedOut, scene)} ${invitation || gettext("Bet to come back.")}`;
    if (seat.away) return `${gettext("You are sitting out.")} ${invitation || gettext("Bet to come back.")}`;
    return invitation || gettext("Place your bet.");
  }

  /** @type {(seat: Seat, rules: Rules) => string} Why the seat cannot bet the amount on the button, or "". */
  #limitText(seat, rules) {
    const [{ least, most }, amount] = [limitsOf(seat, rules), this.#amount()];
    if (most < least) return gettext("Not enough chips for a bet. Top up to play on.");
    const template = gettext("You can bet from %(least)s to %(most)s.");
    return amount < least || amount > most ? interpolate(template, { least: formatChips(least), most: formatChips(most) }) : "";
  }

  /** @param {Rules} rules */
  #drawTray(rules) {
    const values = trayValues(rules);
    if (this.#tray.dataset.values === values.join()) return;
    this.#tray.dataset.values = values.join();
    const buttons = values.map((value) => {
      const label = interpolate(gettext("Add %(amount)s"), { amount: shortChips(value) });
      const attributes = { class: "tray__chip", type: "button", value, "aria-label": label, "data-meaning": "chip" };
      const button = element("button", attributes, chipElement(value));
      onPress(button, () => this.#setDraft((this.#draft() || this.#session.view?.focus?.bet || 0) + value));
      return button;
    });
    this.#tray.replaceChildren(...buttons);
  }

  #read() {
    const view = this.#session.view;
    return parseBet(this.field.text, view?.focus ? limitsOf(view.focus, view.rules) : { least: 0, most: 0 });
  }

  /** The amount in the field, or 0 if there is none that can be read. */
  #draft() {
    return this.#read().amount ?? 0;
  }

  /** The amount on the Bet button. */
  #amount() {
    const view = this.#session.view;
    if (this.field.isTyped || !view?.focus) return this.#draft();
    return this.#sending || view.focus.bet || this.#ready.of(view.focus, view.rules);
  }

  /** @param {number} amount */
  #setDraft(amount) {
    this.field.text = formatChips(amount);
    play("chips");
    this.#chosen();
  }

  /** Someone who chooses an amount has seen whose bet it is, so their next press of Bet is meant. */
  #chosen() {
    this.#dock.guard.release(this.#place.id);
    this.#draftOwner.isForNextName ||= this.#isSteppingOut();
    // The deal does not wait for a seat that is away, so it could come while its player is still choosing.
    const focus = this.#session.view?.focus;
    if (focus?.away && !this.#isSteppingOut()) {
      this.#session.chooseSeat(focus);
      this.#session.command("sit_in", { seat: focus.seat });
    }
    this.#edited();
  }

  /** Until that is answered, the controls are still for the name that is going, and the next bet is a friend's. */
  #isSteppingOut() {
    return this.#session.isAwaiting("sit_out", "leave");
  }

  #edited() {
    this.field.clearRefusal();
    this.#dock.showNote("");
    this.#session.redraw();
  }

  #takeBack() {
    const view = this.#session.view;
    this.field.text = "";
    if (view?.focus?.bet) this.#dock.guard.noteAnswer(this.#clear);
    this.sideBets.clear(view?.focus);
    this.#edited();
    if (view?.focus?.bet) this.#session.command("clear_bet", { seat: view.focus.seat, round: view.scene.round });
  }

  /**
   * The table does not wait for a name that timed out. If only such names are left to ask on this screen, this bet
   * would start the deal without them, so the last of them comes back first. A name with no chips gets only one such
   * chance to top up.
   * @param {View} view
   */
  #waitForLastName({ scene, rules, mine, focus }) {
    const hasMissedTopUp = (/** @type {Seat} */ seat) => seat.timed_out === "bet" && seat.stack < rules.min_bet;
    const toAsk = mine.filter((seat) => seat !== focus && !seat.bet && !seat.sitting_out && !hasMissedTopUp(seat));
    const last = toAsk.at(-1);
    if (!last || !toAsk.every((seat) => seat.timed_out)) return;
    this.#recalled = { seat: last, round: scene.round };
    this.#session.command("sit_in", { seat: last.seat });
  }

  #stake() {
    const view = this.#session.view;
    if (!view?.focus) return;
    const problem = (this.field.isTyped && this.#read().problem) || this.#limitText(view.focus, view.rules);
    if (problem) {
      this.field.refuse();
      this.noteLostAmount();
      return this.#dock.showProblem(problem);
    }
    const [{ round }, { seat, sitting }, amount] = [view.scene, view.focus, this.#amount()];
    this.#dock.guard.noteAnswer(this.#place);
    this.#series.noteBet();
    this.#draftOwner.isForNextName = false;
    // The field is emptied at once, so that whatever is typed while this bet is on its way is kept.
    const typed = this.field.text;
    [this.#sending, this.field.text] = [amount, ""];
    this.#edited();
    const entropy = this.#entropyFor(round, seat);
    const side = view.rules.side_bets ? this.sideBets.toStake(view.focus, amount) : undefined;
    this.#waitForLastName(view);
    this.#finishBet(this.#session.command("bet", { seat, round, amount, entropy, side }), { sitting, round, typed });
  }

  /** @type {(answer: Promise<Reply>, bet: {sitting?: number, round?: number, typed: string}) => Promise<void>} */
  async #finishBet(answer, { sitting, round, typed }) {
    const reply = await answer;
    if (reply.ok) await this.#session.whenShown(reply.version ?? 0);
    this.#sending = 0;
    const { scene, focus } = this.#session.view ?? {};
    const canBetAgain = scene?.phase === "betting" && focus && focus.sitting === sitting && !focus.bet && focus.last_round !== round;
    if (!reply.ok && (canBetAgain || !isTooLate(reply))) {
      this.field.text ||= typed;
      if (this.field.text === typed) this.field.selectUnstaked();
      return this.#session.redraw();
    }
    this.#draftOwner.release();
    this.field.hideKeyboard();
    // Another name may have been chosen while the bet was on its way.
    if (focus?.sitting === sitting) this.#session.chooseSeat();
    else this.#session.redraw();
  }
}
