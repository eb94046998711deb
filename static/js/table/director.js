/** Plays frames at a dealer's pace, and skips ahead when the tab is hidden or has fallen behind. */

import { sceneOf, stepsTo } from "./scene.js";

/** @import { Frame } from "./protocol.js" */
/** @import { Scene, Step } from "./scene.js" */

const RESULTS_STAY_MS = 1_500;
// The most that a deadline allows for animation.
const LONGEST_BACKLOG_MS = 8_000;

/** @type {(step: Step, type: string) => boolean} */
const tells = (step, type) => step.events.some((event) => event.type === type);

export class Director {
  /** @type {Step[]} */
  #queue = [];
  /** @type {Scene | null} Where the queue ends. */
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
   * @param {boolean} follows whether its events continue from the frame before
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
    if (backlogMs > LONGEST_BACKLOG_MS) this.#skip();
    this.#queue.push(...steps);
    if (!this.#timer) this.#advance();
  }

  #advance() {
    const lateMs = this.#timer ? performance.now() - this.#dueAt : 0;
    this.#timer = 0;
    if (lateMs > LONGEST_BACKLOG_MS) this.#skip();
    while (this.#queue.length && !this.#timer) {
      const step = this.#queue[0];
      const readingMs = this.#settledAt + RESULTS_STAY_MS - performance.now();
      if (readingMs > 0 && tells(step, "deal")) return this.#wait(readingMs);
      this.#queue.shift();
      if (tells(step, "settled")) this.#settledAt = performance.now();
      if (step.holdMs) this.#wait(step.holdMs);
      this.#show(step, true);
    }
  }

  /** @param {number} ms */
  #wait(ms) {
    this.#dueAt = performance.now() + ms;
    this.#timer = window.setTimeout(() => this.#advance(), ms);
  }

  #skip() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const step of this.#queue.splice(0)) this.#show(step, false);
  }
}
