/** A list for the chat or the log. It keeps the newest entries, and scrolls to them unless the reader scrolled up. */

const KEPT_ENTRIES = 400;
const NEAR_END_PX = 40;

export class Feed {
  #root;
  #following = true;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("scroll", () => {
      this.#following = root.scrollHeight - root.scrollTop - root.clientHeight < NEAR_END_PX;
    });
    new ResizeObserver(() => this.#follow()).observe(root);
  }

  /** @param {...Element} entries */
  add(...entries) {
    this.#root.append(...entries);
    while (this.#root.childElementCount > KEPT_ENTRIES) this.#root.firstElementChild?.remove();
    this.#follow();
  }

  clear() {
    this.#root.replaceChildren();
  }

  #follow() {
    if (this.#following) this.#root.scrollTop = this.#root.scrollHeight;
  }
}
