/** A list that grows at the bottom, keeps its newest lines, and follows them unless the reader scrolled up. */

const KEPT_LINES = 400;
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

  /** @param {...Element} lines */
  add(...lines) {
    this.#root.append(...lines);
    while (this.#root.childElementCount > KEPT_LINES) this.#root.firstElementChild?.remove();
    this.#follow();
  }

  clear() {
    this.#root.replaceChildren();
  }

  #follow() {
    if (this.#following) this.#root.scrollTop = this.#root.scrollHeight;
  }
}
