/** A list for the chat or the log. It keeps the newest entries, and scrolls to them unless the reader scrolled up. */

import { LayoutBatch } from "../layout-batch.js";

const KEPT_ENTRIES = 400;
const NEAR_END_PX = 40;

export class Feed {
  static #scrolling = new LayoutBatch((/** @type {Feed[]} */ changed) => {
    for (const feed of changed) if (feed.#following) feed.#root.scrollTop = feed.#root.scrollHeight;
  });

  #root;
  #following = true;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("scroll", () => {
      this.#following = root.scrollHeight - root.scrollTop - root.clientHeight < NEAR_END_PX;
    });
    Feed.#scrolling.watch(this, root);
  }

  /** @param {...Element} entries */
  add(...entries) {
    this.#root.append(...entries);
    while (this.#root.childElementCount > KEPT_ENTRIES) this.#root.firstElementChild?.remove();
    Feed.#scrolling.add(this);
  }

  clear() {
    this.#root.replaceChildren();
  }
}
