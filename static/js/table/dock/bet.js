/**
 * The betting controls. Tapping chips or typing only builds up an amount. It is sent when the player presses Bet,
 * because a bet can start the deal at once.
 */

import { parseAmount, shortChips } from "../../common/amounts.js";
import { element, find, setText } from "../../common/dom.js";
import { formatChips, formatNet, gettext, interpolate } from "../../common/i18n.js";
import { chipElement, trayValues } from "../chips.js";
import { play } from "../sounds.js";
import { offer, onPress } from "./buttons.js";

/** @import { Scene, SceneSeat } from "../scene.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */

/** @param {SceneSeat} seat */
function lastRoundText({ net }) {
  if (net === null) return "";
  if (net === 0) return gettext("You broke even.");
  return interpolate(net > 0 ? gettext("You won %(amount)s.") : gettext("You lost %(amount)s."), {
    amount: formatChips(Math.abs(net)),
  });
}

/**
 * The warning for a bet whose round was dealt while the connection was down, or "" if the bet was in time.
 * @type {(bet: {round: number, seat: number, amount: number}, scene: Scene) => string}
 */
function lateBetText({ round, seat, amount }, scene) {
  const dealt = [scene, scene.result].find((known) => known?.round === round);
  if (dealt?.seats.some((other) => other.seat === seat && other.bet === amount)) return "";
  const mayHavePlayed =
    !dealt && scene.seats.some((other) => other.seat === seat && other.last_bet === amount);
  const template = mayHavePlayed
    ? gettext("You were offline. Past rounds show whether your bet of %(amount)s was in time.")
    : gettext("You were offline, and your bet of %(amount)s missed the deal.");
  return interpolate(template, { amount: formatChips(amount) });
}

export class BetControls {
  #tray = find("#tray", HTMLElement);
  #field = find("#amount", HTMLInputElement);
  #place = find("#bet", HTMLButtonElement);
  #repeat = find("#repeat-bet", HTMLButtonElement);
  #double = find("#double-bet", HTMLButtonElement);
  #clear = find("#clear-bet", HTMLButtonElement);
  #session;
  #dock;
  #entropyFor;
  #busy = false;

  /**
   * @param {Session} session
   * @param {Dock} dock
   * @param {(round: number, seat: number) => string} entropyFor
   */
  constructor(session, dock, entropyFor) {
    this.#session = session;
    this.#dock = dock;
    this.#entropyFor = entropyFor;
    find("#bet-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.confirm();
    });
    this.#field.addEventListener("input", () => this.#edited());
    onPress(this.#place, () => this.#placeTyped());
    onPress(this.#repeat, () => this.#stake(session.view?.focus?.last_bet ?? 0));
    onPress(this.#double, () => this.#doubleUp());
    onPress(this.#clear, () => this.#takeBack());
  }

  startTyping() {
    this.#field.focus();
    this.#field.select();
  }

  /** What Enter does: it places the amount in the field or, with none, the last bet again. */
  confirm() {
    (this.#repeat.classList.contains("button--primary") ? this.#repeat : this.#place).click();
  }

  /**
   * @param {View} view
   * @param {boolean} armed
   */
  draw(view, armed) {
    const { focus, scene } = view;
    if (!focus) return "";
    const open = !scene.paused_by;
    const ready = armed && !this.#busy;
    const typed = this.#field.value.trim() !== "";
    const draft = this.#draft();
    const doubled = 2 * (draft || focus.bet || focus.last_bet);
    const repeats = !typed && !focus.bet && focus.last_bet > 0;

    this.#drawTray(view);
    for (const chip of this.#tray.querySelectorAll("button")) offer(chip, open, ready);
    offer(this.#place, open && (typed || !focus.bet), ready);
    offer(this.#repeat, open && focus.last_bet > 0 && focus.last_bet !== focus.bet, ready);
    offer(this.#double, open && doubled > 0, ready);
    offer(this.#clear, open && (typed || focus.bet > 0), ready);
    this.#repeat.classList.toggle("button--primary", repeats);
    this.#place.classList.toggle("button--primary", !repeats);
    /** @type {[HTMLButtonElement, number][]} */
    const amounts = [
      [this.#place, draft],
      [this.#repeat, focus.last_bet],
      [this.#double, doubled],
    ];
    for (const [button, amount] of amounts)
      setText(find("small", HTMLElement, button), amount ? formatChips(amount) : "");
    return this.#promptFor(focus, view);
  }

  /** @type {(seat: SceneSeat, view: View) => string} */
  #promptFor(seat, { mine, rules }) {
    if (seat.bet) return "";
    if (seat.stack < rules.min_bet) return gettext("You are out of chips. Top up to play on.");
    if (seat.away) return gettext("You are sitting out. Bet to come back.");
    if (mine.length === 1) return `${lastRoundText(seat)} ${gettext("Place your bet.")}`.trim();
    const name = seat.net === null ? seat.name : `${seat.name} (${formatNet(seat.net)})`;
    return interpolate(gettext("%(name)s, place your bet."), { name });
  }

  /** @param {View} view */
  #drawTray({ rules }) {
    const values = trayValues(rules);
    if (this.#tray.dataset.values === values.join()) return;
    this.#tray.dataset.values = values.join();
    const buttons = values.map((value) => {
      const label = interpolate(gettext("Add %(amount)s"), { amount: shortChips(value) });
      const button = element(
        "button",
        { class: "tray__chip", type: "button", "aria-label": label },
        chipElement(value),
      );
      onPress(button, (event) => {
        this.#setDraft((this.#draft() || this.#session.view?.focus?.bet || 0) + value);
        // After a click, Enter should place the bet rather than add the chip again.
        if (event.detail) this.#place.focus();
      });
      return button;
    });
    this.#tray.replaceChildren(...buttons);
  }

  #draft() {
    return parseAmount(this.#field.value).amount ?? 0;
  }

  /** @param {number} amount It is capped at the most that the seat can bet. */
  #setDraft(amount) {
    const view = this.#session.view;
    if (!view?.focus) return;
    const most = Math.min(view.rules.max_bet, Math.floor(view.focus.stack + view.focus.bet));
    this.#field.value = formatChips(Math.min(amount, most));
    play("chips");
    this.#edited();
    if (amount > most)
      this.#dock.showNote(
        interpolate(gettext("The most you can bet is %(amount)s."), { amount: formatChips(most) }),
      );
  }

  #edited() {
    this.#field.removeAttribute("aria-invalid");
    this.#dock.showNote("");
    this.#session.redraw();
  }

  #placeTyped() {
    const { amount, problem } = parseAmount(this.#field.value);
    if (problem === undefined) return this.#stake(amount);
    this.#field.setAttribute("aria-invalid", "true");
    this.#dock.showProblem(problem);
  }

  #doubleUp() {
    const seat = this.#session.view?.focus;
    if (this.#draft()) this.#setDraft(2 * this.#draft());
    else if (seat) this.#stake(2 * (seat.bet || seat.last_bet));
  }

  #takeBack() {
    const view = this.#session.view;
    this.#field.value = "";
    this.#edited();
    if (view?.focus?.bet)
      this.#session.command("clear_bet", { seat: view.focus.seat, round: view.scene.round });
  }

  /** @param {number} amount */
  async #stake(amount) {
    const view = this.#session.view;
    if (!view?.focus) return;
    const [{ round }, { seat }] = [view.scene, view.focus];
    this.#busy = true;
    this.#edited();
    const reply = await this.#session.command("bet", {
      seat,
      round,
      amount,
      entropy: this.#entropyFor(round, seat),
    });
    this.#busy = false;
    if (!reply.ok) return this.#session.redraw();
    const { scene } = this.#session.view ?? view;
    const late = reply.unconfirmed && lateBetText({ round, seat, amount }, scene);
    if (late) this.#session.warned.emit(late);
    this.#field.value = "";
    // A phone's keyboard would stay up over the cards.
    if (matchMedia("(pointer: coarse)").matches) this.#field.blur();
    this.#session.chooseSeat(null);
  }
}
