/**
 * Gathers the views that must measure themselves, so that they do it together. A measurement that follows a change
 * makes the browser lay out the page again, and seven seats that each measure and change would make it do so seven times.
 */

/** @template View */
export class LayoutBatch {
  /** @type {Set<View>} */
  #waiting = new Set();
  /** @type {WeakMap<Element, View>} */
  #watched = new WeakMap();
  #observer = new ResizeObserver((entries) => {
    for (const { target } of entries) this.#waiting.add(/** @type {View} */ (this.#watched.get(target)));
    this.runNow();
  });
  #work;

  /** @param {(views: View[]) => void} work It should measure all of them before it changes any. */
  constructor(work) {
    this.#work = work;
  }

  /** @param {View} view Its turn comes when the running script ends, which is before the page is drawn. */
  add(view) {
    if (!this.#waiting.size) queueMicrotask(() => this.runNow());
    this.#waiting.add(view);
  }

  /**
   * @param {View} view
   * @param {Element} element The view has a turn whenever this changes size.
   */
  watch(view, element) {
    this.#watched.set(element, view);
    this.#observer.observe(element);
  }

  runNow() {
    const views = [...this.#waiting];
    this.#waiting.clear();
    this.#work(views);
  }
}
