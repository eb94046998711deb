/**
 * Keeps a late or repeated tap from becoming another action. When a button goes away, any button that means
 * something else, or acts on another hand, stays switched off for a moment in the place where it was. The same holds
 * for the whole of a form that goes away, with its fields and the buttons that were dimmed.
 *
 * The layout keeps this rare: Bet and the insurance buttons never lie where a move does.
 */

import { TAP_RUN_MS } from "../../common/pauses.js";
import { layout } from "../layout.js";

/**
 * @typedef {object} Spot
 * @property {string} meaning
 * @property {string} subject the seat, and the round or hand, that it acts on
 * @property {DOMRect} box in the window, since the page may move under a finger that does not
 * @property {number} holdMs how long its place is guarded once it has gone
 * @property {boolean} expected a tap on this very button is likely, and must not reach another seat or hand
 * @property {number} [pressedAt] the last tap meant for it; the next must not reach even a button that is always ready
 */

export const LATE_TAP_MS = 2_500;
const ANY_SUBJECT = "";
const DOUBLE_TAP_MS = 1_500;
const REPEAT_MS = 2_000;
// Someone whose bet is in may be reaching to change it. A longer wait would delay everyone's first move.
const CHANGE_OF_MIND_MS = 1_500;
// Nobody sees a change and answers it sooner than this.
const REACTION_MS = 700;
/** How long the place of a form is guarded, by how far the player had got with it. */
const FORM_HOLD_MS = { unfinished: LATE_TAP_MS, sending: REACTION_MS, done: CHANGE_OF_MIND_MS };

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
export const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @type {(button: HTMLElement, subject: string, holdMs: number) => Spot} */
function spotOf(button, subject, holdMs) {
  const meaning = button.dataset.meaning ?? button.id;
  return { meaning, subject, box: button.getBoundingClientRect(), holdMs, expected: false };
}

export class TapGuard {
  /** @type {Map<HTMLButtonElement, Spot>} */
  #onOffer = new Map();
  /** @type {Spot | undefined} */
  #form;
  /** @type {(Spot & {since: number, until: number, isAnswered?: boolean})[]} */
  #gone = [];
  #timer = 0;
  #wasSending = false;
  #dock;
  #redraw;

  /**
   * @param {HTMLElement} dock
   * @param {() => void} redraw
   */
  constructor(dock, redraw) {
    this.#dock = dock;
    this.#redraw = redraw;
  }

  /** Someone who scrolls follows the buttons with their eyes. */
  noteScroll() {
    for (const [button, spot] of this.#onOffer) spot.box = button.getBoundingClientRect();
    if (this.#form) this.#followForm(this.#form.holdMs);
  }

  /**
   * The player has answered, so they are not about to tap the other buttons. They may well tap the same one
   * again, or go for Hit or Stand before they see that the hand is over.
   * @param {HTMLButtonElement} [pressed]
   * @param {boolean} [wasHinted] someone who has asked for a hint may ask for the next one
   */
  noteAnswer(pressed, wasHinted = false) {
    if (this.#form) this.#form.holdMs = FORM_HOLD_MS.sending;
    for (const [button, spot] of this.#onOffer) {
      const isMove = "action" in button.dataset || "early" in button.dataset;
      const isMain = spot.meaning === "hit" || spot.meaning === "stand";
      spot.pressedAt = button === pressed ? performance.now() : undefined;
      spot.expected = button === pressed || (isMain && pressed?.dataset.meaning === "hit");
      spot.holdMs = button === pressed || isMain ? (isMove ? LATE_TAP_MS : DOUBLE_TAP_MS) : 0;
      if (wasHinted && button.id === "hint") spot.holdMs = LATE_TAP_MS;
    }
  }

  /**
   * A button was pressed while it was switched off. Someone who keeps pressing a move has not noticed that the hand
   * changed, so the wait starts again.
   * @param {Element | undefined} button
   * @returns {"subject" | "run" | "place" | null} it now acts on another hand or bet, it has already taken the first
   *   of these presses, or it lies where another button was
   */
  noteRefused(button) {
    if (!(button instanceof HTMLButtonElement)) return null;
    this.#noteStartOfRun(button);
    const spot = this.#onOffer.get(button);
    const conflicts = spot ? this.#conflictsWith(spot) : [];
    const repeated = conflicts.filter(({ meaning, subject }) => meaning === spot?.meaning && subject !== ANY_SUBJECT);
    if (button.matches("[data-action]")) for (const gone of repeated) gone.until = Math.max(gone.until, performance.now() + REPEAT_MS);
    if (repeated.length) return "subject";
    if (conflicts.some(({ meaning }) => meaning === spot?.meaning)) return "run";
    return conflicts.length ? "place" : null;
  }

  /**
   * An unbroken run of taps on a pressed button's place is still meant for that button, whatever lies there now.
   * @param {DOMRect} box
   */
  noteTap(box) {
    const now = performance.now();
    for (const gone of this.#gone) {
      const isAwaited = this.#wasSending && !gone.isAnswered;
      if (gone.pressedAt === undefined || !overlap(gone.box, box) || !(isAwaited || now < gone.pressedAt + TAP_RUN_MS)) continue;
      gone.pressedAt = now;
      gone.until = Math.max(gone.until, now + TAP_RUN_MS);
    }
  }

  /** @param {string} meaning The player has shown that the next press of this is a new one, and no repeat. */
  release(meaning) {
    this.#gone = this.#gone.filter((gone) => gone.meaning !== meaning);
  }

  /**
   * A dialog's button or the panel is about to go, and the next tap on that spot would reach whatever lay under it.
   * @param {HTMLElement} element
   * @returns {() => void} call it once that has gone, by when it can no longer be measured
   */
  prepareToGuard(element) {
    const spot = spotOf(element, ANY_SUBJECT, LATE_TAP_MS);
    return () => this.#guardPlaceOf(spot);
  }

  /**
   * Call this after the controls have been drawn.
   * @param {{armed: boolean, awaited: boolean, form: keyof typeof FORM_HOLD_MS, subject: string, isSending: boolean}} question
   *   `awaited` is true if the player still owes an answer, and so may be reaching for any button
   */
  update({ armed, awaited, form, subject, isSending }) {
    const now = performance.now();
    // While the server is slow to answer, the player may keep pressing. So the wait counts from the answer.
    for (const gone of this.#gone) {
      if (!this.#wasSending || gone.isAnswered || !(gone.expected || gone.pressedAt)) continue;
      gone.until = Math.max(gone.until, now + (gone.holdMs === LATE_TAP_MS ? LATE_TAP_MS : TAP_RUN_MS));
      gone.isAnswered = !isSending;
    }
    this.#wasSending = isSending;
    const buttons = [...this.#dock.querySelectorAll("button")];
    const before = this.#onOffer;
    this.#onOffer = new Map();
    for (const button of buttons) {
      if (!button.classList.contains("is-offered") || button.closest("[hidden]")) continue;
      const holdMs = awaited || button.id === "shortcut" ? LATE_TAP_MS : 0;
      this.#onOffer.set(button, { ...spotOf(button, subject, holdMs), expected: awaited });
    }
    for (const [button, spot] of before) {
      const still = this.#onOffer.get(button);
      const wasPushed = still && layout.name === "scrolling" && Math.abs(still.box.top - spot.box.top) > spot.box.height / 4;
      if (still?.meaning !== spot.meaning || still.subject !== spot.subject || wasPushed) this.#guardPlaceOf(spot);
      else still.pressedAt = spot.pressedAt;
    }
    this.#followForm(FORM_HOLD_MS[form]);
    this.#gone = this.#gone.filter(({ until }) => until > performance.now());

    let nextChange = Infinity;
    for (const button of buttons) {
      const spot = this.#onOffer.get(button);
      // A button that risks no chips waits only for the end of repeated taps.
      const conflicts = spot ? this.#conflictsWith(spot).filter(({ pressedAt }) => pressedAt || !("harmless" in button.dataset)) : [];
      nextChange = Math.min(nextChange, ...conflicts.map(({ until }) => until));
      const isReady = "alwaysReady" in button.dataset ? !conflicts.some(({ pressedAt }) => pressedAt) : armed && !conflicts.length;
      button.setAttribute("aria-disabled", String(!spot || !isReady));
      // A key has one meaning wherever its button lies, so it is held back only when it would act on another hand.
      const takesKeys = spot && armed && conflicts.every(({ meaning }) => meaning !== spot.meaning);
      button.classList.toggle("takes-keys", Boolean(takesKeys));
    }
    for (const link of this.#dock.querySelectorAll("a")) {
      const conflicts = this.#gone.filter(({ box }) => overlap(box, link.getBoundingClientRect()));
      nextChange = Math.min(nextChange, ...conflicts.map(({ until }) => until));
      link.setAttribute("aria-disabled", String(conflicts.length > 0));
    }
    clearTimeout(this.#timer);
    if (nextChange < Infinity) this.#timer = window.setTimeout(this.#redraw, nextChange - now);
  }

  /** @param {number} holdMs for the form that is on show now, if there is one */
  #followForm(holdMs) {
    const [before, form] = [this.#form, this.#dock.querySelector("form:not([hidden])")];
    this.#form = form instanceof HTMLElement ? spotOf(form, ANY_SUBJECT, holdMs) : undefined;
    if (before && before.meaning !== this.#form?.meaning) this.#guardPlaceOf(before);
    if (this.#form) this.release(this.#form.meaning);
  }

  /**
   * Taps on a switched-off button may go on. They are meant for what had only just left that place, if anything had,
   * or else for this button even after another has taken its place. After a move they only repeat it, even if the
   * same hand is asked again: the player is tapping because nothing seemed to happen, and has not seen the new card.
   * @param {HTMLButtonElement} button
   */
  #noteStartOfRun(button) {
    const [now, spot] = [performance.now(), spotOf(button, ANY_SUBJECT, TAP_RUN_MS)];
    const wasPressed = this.#gone.some(({ meaning, expected, pressedAt }) => meaning === spot.meaning && expected && pressedAt);
    if (wasPressed && button.matches("[data-action]")) return this.#guardPlaceOf({ ...spot, expected: true, pressedAt: now });
    const justGone = this.#conflictsWith(spot).find(({ since, meaning }) => now < since + REACTION_MS && meaning !== spot.meaning);
    if (justGone || !this.#onOffer.has(button)) this.#guardPlaceOf({ ...spot, meaning: (justGone ?? spot).meaning, pressedAt: now });
  }

  /** @param {Spot} spot one that has just gone */
  #guardPlaceOf(spot) {
    const now = performance.now();
    this.#gone.push({ ...spot, since: now, until: now + spot.holdMs });
  }

  /** @param {Spot} spot */
  #conflictsWith({ meaning, subject, box }) {
    return this.#gone.filter((gone) => (gone.meaning === meaning ? gone.expected && gone.subject !== subject : overlap(gone.box, box)));
  }
}
