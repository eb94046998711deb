/**
 * On a shared screen people type one name's amount after another, faster than a slow line takes them. Once one
 * is missed, the next would be staked for the wrong name. So no other amount is taken until the typing pauses.
 */

import { TAP_RUN_MS } from "../../common/pauses.js";

const PAUSE_MS = 2_000;

export class AmountSeries {
  /** @type {string | null} The first amount that was missed since the last pause. It is "" for Enter alone. */
  #missed = null;
  #lastKeyAt = -Infinity;
  #lastEnterAt = -Infinity;
  #enterIsRepeated = false;

  constructor() {
    const noteKey = () => {
      if (performance.now() - this.#lastKeyAt > PAUSE_MS) this.#missed = null;
      this.#lastKeyAt = performance.now();
    };
    document.addEventListener("keydown", noteKey, { capture: true });
  }

  /** @type {(text: string) => boolean} False if this amount may be meant for a later name. */
  noteEnter(text) {
    this.#enterIsRepeated = performance.now() - this.#lastEnterAt < TAP_RUN_MS;
    this.#lastEnterAt = performance.now();
    return this.#missed === null || this.#missed === text;
  }

  /** @param {string} text */
  noteMiss(text) {
    if (text || !this.#enterIsRepeated) this.#missed ??= text;
  }

  /** An amount was refused, or its keys never reached the field. */
  noteLoss() {
    this.#missed ??= "";
  }

  noteBet() {
    this.#missed = null;
  }
}
