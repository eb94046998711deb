/** Plays frames at a dealer's pace, and skips ahead when the tab is hidden or has fallen behind. */

import { PACE } from "./pace.js";
import { sceneOf, stepsTo } from "./scene.js";

/** @import { Frame } from "./protocol.js" */
/** @import { Scene, Step } from "./scene.js" */

/** @type {(step: Step, type: string) => boolean} */
const hasEvent = (step, type) => step.events.some((event) => event.type === type);

export class Director {
  /** @type {Step[]} */
  #queue = [];
  /** @type {Scene | null} The scene that will be on show once every queued step has been played. */
  #destination = null;
  #show;
  #timer = 0;
  #dueAt = 0;
  #settledAt = -Infinity;

  /** @param {(step: Step, paced: boolean) => void} show */
  constructor(show) {
    this.#show = show;
    document.addEventListener("visibilitychange", () => this.#skip());
  }

  /**
   * @param {Frame} frame
   * @param {boolean} follows false if frames were missed before this one, so that its events cannot be animated
   */
  add(frame, follows) {
    const before = this.#destination;
    this.#destination = sceneOf(frame);
    if (!before || !follows || document.hidden) {
      const events = before && before.version < frame.version ? frame.events : [];
      this.#queue.push({ scene: this.#destination, frame, events, holdMs: 0 });
      this.#skip();
      return;
    }
    const steps = stepsTo(before, frame);
    const backlogMs = [...this.#queue, ...steps].reduce((sum, step) => sum + step.holdMs, 0);
    if (backlogMs > PACE.longest_ms) this.#skip();
    this.#queue.push(...steps);
    if (!this.#timer) this.#advance();
  }

  #advance() {
    const lateMs = this.#timer ? performance.now() - this.#dueAt : 0;
    this.#timer = 0;
    if (lateMs > PACE.longest_ms) this.#skip();
    while (this.#queue.length && !this.#timer) {
      const step = this.#queue[0];
      // Leave the last round's results up long enough to be read before the next deal clears them.
      const readingMs = this.#settledAt + PACE.results_ms - performance.now();
      if (readingMs > 0 && hasEvent(step, "deal")) return this.#wait(readingMs);
      this.#queue.shift();
      if (hasEvent(step, "settled")) this.#settledAt = performance.now();
      if (step.holdMs) this.#wait(step.holdMs);
      this.#show(step, true);
    }
  }

  /** @param {number} ms */
  #wait(ms) {
    this.#dueAt = performance.now() + ms;
    this.#timer = window.setTimeout(() => this.#advance(), ms);
  }

  /** Shows all the queued steps at once, without animation. */
  #skip() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const step of this.#queue.splice(0)) this.#show(step, false);
  }
}
