/** The banner for news. It has room for two lines, so others wait until one of those could be read. */

import { element, find } from "../common/dom.js";

/** @import { View } from "./session.js" */
/** @typedef {[text: string, isStillTrue?: (view: View) => boolean]} News */
/** @typedef {{line: HTMLElement, isStillTrue: News[1], shownAt: number}} Item */

const LINES = 2;
const MOST_KEPT = 8;
const SHORTEST_MS = 4_000;
const LONGEST_MS = 12_000;

const isInSight = () => !document.hidden && !document.querySelector("dialog[open]");

export class NewsBanner {
  #root = find("#news-banner", HTMLElement);
  /** @type {Item[]} The oldest first. Those beyond the first `LINES` are waiting. */
  #items = [];
  #timer = 0;

  constructor() {
    // News cannot be read in a hidden tab or under a dialog, so its time starts again afterwards.
    const startAgain = () => {
      for (const item of this.#items) if (item.line.isConnected) item.shownAt = performance.now();
      this.#draw();
    };
    for (const type of ["visibilitychange", "close"]) document.addEventListener(type, startAgain, { capture: true });
  }

  /** @param {News} news */
  show([text, isStillTrue]) {
    const line = element("p", {}, text);
    this.#drop((other) => other.line.textContent === line.textContent);
    this.#items.push({ line, isStillTrue, shownAt: Infinity });
    this.#draw();
  }

  /** @param {View} view */
  dropUntrue(view) {
    this.#drop(({ isStillTrue }) => isStillTrue?.(view) === false);
    this.#draw();
  }

  /** @param {(item: Item) => boolean} goes */
  #drop(goes) {
    const going = this.#items.filter(goes);
    for (const { line } of going) line.remove();
    this.#items = this.#items.filter((item) => !going.includes(item));
  }

  #draw() {
    const now = performance.now();
    const endOfOldest = () => (this.#items[0]?.shownAt ?? Infinity) + (this.#items.length > LINES ? SHORTEST_MS : LONGEST_MS);
    while (this.#items.length > MOST_KEPT || (isInSight() && endOfOldest() <= now)) this.#items.shift()?.line.remove();
    for (const item of this.#items.slice(0, LINES).filter(({ line }) => !line.isConnected)) {
      item.shownAt = now;
      this.#root.append(item.line);
    }
    clearTimeout(this.#timer);
    if (this.#items.length && isInSight()) this.#timer = window.setTimeout(() => this.#draw(), endOfOldest() - now);
  }
}
