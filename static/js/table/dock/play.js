/** Playing a hand: the actions that the server offers, and a choice made ahead of the turn. */

import { find, setText } from "../../common/dom.js";
import { formatChips, gettext, interpolate } from "../../common/i18n.js";
import { actionName } from "../../common/labels.js";
import { preferences, remember } from "../../common/preferences.js";
import { isLastRoundDealt } from "../seat-rules.js";
import { playsLater, thinkingSeats } from "../turns.js";
import { namePrefix, statusText, timedOutText, totalText } from "../words.js";
import { offer, onPress } from "./buttons.js";

/** @import { Frame, Reply } from "../protocol.js" */
/** @import { SceneSeat } from "../scene.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */

const DOUBLE_TAP_MS = 500;

/** @type {(seat: SceneSeat, view: View) => string} The question for a seat that has a prompt. */
export function questionText(seat, { scene }) {
  const { name } = seat;
  if (seat.even_money) {
    const template = gettext("%(name)s, take even money? You then win %(prize)s whatever the dealer has.");
    return interpolate(template, { name, prize: formatChips(seat.bet) });
  }
  if (seat.actions.includes("insure")) {
    const template = gettext(
      "%(name)s, the dealer shows an ace. Insurance costs %(cost)s, and wins %(prize)s if the dealer has blackjack.",
    );
    return interpolate(template, { name, cost: formatChips(seat.bet / 2), prize: formatChips(seat.bet) });
  }
  const index = seat.hand ?? 0;
  if (seat.hands[index].rank === "five_card_charlie") {
    const template = gettext("%(name)s, a Charlie with %(total)s! Stand to keep it, or risk a sixth card.");
    return interpolate(template, { name, total: totalText(seat.hands[index]) });
  }
  const template =
    seat.hands.length > 1
      ? gettext("%(name)s, hand %(number)s of %(count)s: %(total)s against %(dealer)s.")
      : gettext("Your turn, %(name)s: %(total)s against %(dealer)s.");
  const dealer = scene.dealer.soft ? gettext("an ace") : scene.dealer.total;
  return interpolate(template, {
    name,
    number: index + 1,
    count: seat.hands.length,
    total: totalText(seat.hands[index]),
    dealer,
  });
}

export class PlayControls {
  #actions = this.#buttons("action");
  #early = this.#buttons("early");
  #moreRow = find(".controls__row--more", HTMLElement);
  #session;
  #dock;
  /** @type {number | null} The prompt for which an action has already been sent. */
  #answered = null;
  /** @type {{round: number, seat: number, action: string} | null} */
  #chosen = null;
  #lastEarlyTap = { action: "", at: 0 };
  #choicesPlayed = 0;

  /**
   * @param {Session} session
   * @param {Dock} dock
   */
  constructor(session, dock) {
    this.#session = session;
    this.#dock = dock;
    for (const [action, button] of this.#actions) onPress(button, () => this.#act(action));
    for (const [action, button] of this.#early) onPress(button, () => this.#chooseEarly(action));
    for (const { type, fields, answer } of session.resumed) if (type === "act") this.#awaitMove(fields.prompt ?? null, answer);
    session.gaps.found.listen((before, after) => this.#reportUnplayedChoice(before.frame, after.frame));
  }

  /** @param {string} kind */
  #buttons(kind) {
    const buttons = [...find("#dock", HTMLElement).querySelectorAll("button")].filter((button) => kind in button.dataset);
    return new Map(buttons.map((button) => [button.dataset[kind] ?? "", button]));
  }

  /** @param {View} view */
  draw(view) {
    const { focus, scene, rules } = view;
    if (!focus) return "";
    const chosen =
      this.#chosen?.round === scene.round && this.#chosen.seat === focus.seat ? this.#chosen.action : "";
    if (focus.actions.includes(chosen) && !scene.paused_by) this.#act(chosen, this.#early.get(chosen));

    const asked = focus.prompt !== null && focus.prompt !== this.#answered && !scene.paused_by;
    const turnToCome = playsLater(scene, focus) && !focus.leaving;
    const waiting = turnToCome && focus.hands[0]?.rank === "total";
    /** @type {Record<string, boolean>} An action that the rules allow stays visible, so that buttons never move. */
    const shown = {
      hit: !waiting,
      stand: !waiting,
      insure: true,
      decline: true,
      double: rules.double,
      split: rules.max_hands > 1,
      surrender: rules.surrender,
    };
    for (const [action, button] of this.#actions) {
      button.classList.toggle("action--new", !preferences.learned.includes(action));
      button.hidden = !shown[action];
      offer(button, asked && focus.actions.includes(action), action);
      button.classList.toggle("action--best", this.#dock.coaching.bestFor(focus) === action);
    }
    for (const [action, button] of this.#early) {
      button.hidden = !waiting;
      offer(button, waiting, action);
      button.setAttribute("aria-pressed", String(chosen === action));
    }
    this.#dock.coaching.draw(view, asked);
    this.#moreRow.hidden = !this.#moreRow.querySelector("button:not([hidden])");
    this.#moreRow.classList.toggle("controls__row--no-hint", !rules.hints);
    for (const answer of ["insure", "decline"])
      setText(find("span", HTMLElement, this.#actions.get(answer)), actionName(answer, focus.even_money));
    setText(find("small", HTMLElement, this.#actions.get("insure")), focus.even_money ? "" : formatChips(focus.bet / 2));

    if (focus.prompt !== null) return questionText(focus, view);
    if (focus.removed) return interpolate(gettext("%(name)s was removed from the table. The hand stands as it is."), { name: focus.name });
    const whose = namePrefix(focus, view.mine);
    if (focus.leaving) return whose + gettext("You leave your seat when this round ends.");
    if (focus.timed_out && !view.mine.some((seat) => !seat.away)) return whose + timedOutText(focus, scene);
    if (!focus.bet && focus.away) return whose + gettext("You are sitting out.");
    if (!focus.bet) return isLastRoundDealt(view) ? gettext("The last round has been dealt.") : whose + gettext("You play from the next round.");
    if (scene.phase === "insurance" && !focus.insurance && focus.stack < focus.bet / 2)
      return gettext("The dealer offers insurance, but you have too few chips for it.");
    if (waiting && view.mine.length > 1) return `${statusText(view)} ${interpolate(gettext("Choose ahead for %(name)s."), { name: focus.name })}`;
    return thinkingSeats(scene).includes(focus) ? gettext("Dealing…") : "";
  }

  /** @param {View} view What the buttons act on. A choice made ahead counts as a hand of its own, and so does the coach's play after a timeout. */
  subject({ focus }) {
    return [focus?.seat, focus?.hand ?? 0, focus?.hands.length, focus?.timed_out, this.#choicesPlayed].join();
  }

  /**
   * @param {string} action
   * @param {HTMLButtonElement} [early] the button with which it was chosen ahead of the turn
   */
  #act(action, early) {
    const seat = this.#session.view?.focus;
    if (!seat || seat.prompt === null || seat.prompt === this.#answered) return;
    this.#dock.guard.noteAnswer(early ?? this.#actions.get(action), this.#dock.coaching.bestFor(seat) !== null);
    if (early) this.#choicesPlayed += 1;
    const learned = [action, ...(seat.hands[seat.hand ?? 0].soft && seat.actions.includes("hit") ? ["soft"] : [])];
    remember({ learned: [...new Set([...preferences.learned, ...learned])] });
    this.#chosen = null;
    this.#awaitMove(seat.prompt, this.#session.command("act", { seat: seat.seat, prompt: seat.prompt, action, ...this.#dock.coaching.noteMove() }));
  }

  /** @type {(prompt: number | null, answer: Promise<Reply>) => Promise<void>} */
  async #awaitMove(prompt, answer) {
    this.#answered = prompt;
    const { ok, error } = await answer;
    if (ok || error === "stale") return;
    this.#answered = null;
    this.#session.redraw();
  }

  /** @type {(before: Frame, after: Frame) => void} A choice made ahead is sent by this page, which cannot while it is offline. */
  #reportUnplayedChoice(before, after) {
    const chosen = this.#chosen;
    const then = before.seats.find(({ seat }) => seat === chosen?.seat);
    const now = after.seats.find(({ sitting }) => sitting === then?.sitting);
    if (chosen?.round !== before.round || !then || !now) return;
    if (now.host_answered === then.host_answered && (!now.timed_out || then.timed_out)) return;
    this.#chosen = null;
    const text = interpolate(gettext("You were offline, so “%(command)s” came too late."), { command: actionName(chosen.action) });
    this.#session.warned.emit(text, this.#session.untilNext("bet"));
  }

  /** @param {Element | undefined} button one that was pressed while switched off */
  whyNotOffered(button) {
    const [seat, action] = [this.#session.view?.focus, button?.getAttribute("data-action")];
    if (!action || !seat?.prompt || seat.prompt === this.#answered || seat.actions.includes(action)) return "";
    const isShort = (action === "double" || action === "split") && seat.stack < seat.bet;
    const template = isShort ? gettext("“%(command)s” takes another %(amount)s, and you have too few chips.") : gettext("“%(command)s” is not possible now.");
    return interpolate(template, { command: actionName(action), amount: formatChips(seat.bet) });
  }

  /**
   * Choosing the same again takes the choice back.
   * @param {string} action
   */
  #chooseEarly(action) {
    const view = this.#session.view;
    if (!view?.focus) return;
    const again = this.#early.get(action)?.getAttribute("aria-pressed") === "true";
    const last = this.#lastEarlyTap;
    this.#lastEarlyTap = { action, at: performance.now() };
    if (last.action === action && this.#lastEarlyTap.at - last.at < DOUBLE_TAP_MS) return;
    this.#chosen = again ? null : { round: view.scene.round, seat: view.focus.seat, action };
    this.#session.redraw();
  }
}
