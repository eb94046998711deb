/**
 * Keeps a late or repeated tap from becoming another action. When a button goes away, any button that means
 * something else stays switched off for a moment in the place where it was.
 *
 * The layout keeps this rare: Bet and the insurance buttons never lie where a move does.
 */

/** @typedef {{meaning: string, seat: number | undefined, box: DOMRect, holdMs: number, missed: boolean}} Spot */

export const LATE_TAP_MS = 2_500;
const DOUBLE_TAP_MS = 1_200;

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

export class TapGuard {
  /** @type {Map<HTMLButtonElement, Spot>} */
  #onOffer = new Map();
  /** @type {(Spot & {until: number})[]} */
  #gone = [];
  #timer = 0;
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

  /**
   * The player has answered, so they are not about to tap the other buttons. They may well tap the same one
   * again, or go for Hit or Stand before they see that the hand is over.
   * @param {HTMLButtonElement} [pressed]
   */
  noteAnswer(pressed) {
    for (const [button, spot] of this.#onOffer) {
      const isMove = "action" in button.dataset;
      const likely = button === pressed || spot.meaning === "hit" || spot.meaning === "stand";
      Object.assign(spot, { missed: false, holdMs: likely ? (isMove ? LATE_TAP_MS : DOUBLE_TAP_MS) : 0 });
    }
  }

  /**
   * Call this after the controls have been drawn.
   * @param {{armed: boolean, awaited: boolean, seat: number | undefined}} question `awaited` is true if the
   *   player still owes an answer, and so may be reaching for any button
   */
  update({ armed, awaited, seat }) {
    const now = performance.now();
    const buttons = [...this.#dock.querySelectorAll("button")];
    const before = this.#onOffer;
    this.#onOffer = new Map();
    for (const button of buttons) {
      if (!button.classList.contains("is-offered") || button.closest("[hidden]")) continue;
      const meaning = button.dataset.meaning ?? button.id;
      const holdMs = awaited || button.id === "shortcut" ? LATE_TAP_MS : 0;
      this.#onOffer.set(button, { meaning, seat, box: this.#boxOf(button), holdMs, missed: awaited });
    }
    for (const [button, spot] of before) {
      const still = this.#onOffer.get(button);
      if (still?.meaning !== spot.meaning || still.seat !== spot.seat)
        this.#gone.push({ ...spot, until: now + spot.holdMs });
    }
    this.#gone = this.#gone.filter(({ until }) => until > now);

    let nextChange = Infinity;
    for (const button of buttons) {
      const spot = this.#onOffer.get(button);
      const guardedUntil = spot && !("harmless" in button.dataset) ? this.#guardedUntil(spot) : 0;
      if (guardedUntil) nextChange = Math.min(nextChange, guardedUntil);
      button.setAttribute("aria-disabled", String(!spot || !armed || guardedUntil > 0));
    }
    clearTimeout(this.#timer);
    if (nextChange < Infinity) this.#timer = window.setTimeout(this.#redraw, nextChange - now);
  }

  /** @param {Spot} spot */
  #guardedUntil({ meaning, seat, box }) {
    // After one name's time runs out on a shared screen, even the same button would act for someone else.
    const conflicts = this.#gone.filter(
      (gone) => (gone.meaning !== meaning || (gone.missed && gone.seat !== seat)) && overlap(gone.box, box),
    );
    return Math.max(0, ...conflicts.map(({ until }) => until));
  }

  /** @param {HTMLElement} button The box is relative to the dock, so that scrolling does not change it. */
  #boxOf(button) {
    const [box, dock] = [button.getBoundingClientRect(), this.#dock.getBoundingClientRect()];
    return new DOMRect(box.left - dock.left, box.top - dock.top, box.width, box.height);
  }
}
