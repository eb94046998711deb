/**
 * A list of listeners that all take the same arguments.
 * @template {unknown[]} Arguments
 */
export class Signal {
  /** @type {((...values: Arguments) => void)[]} */
  #listeners = [];

  /** @type {(listener: (...values: Arguments) => void) => () => void} Call what it returns to stop listening. */
  listen(listener) {
    this.#listeners.push(listener);
    return () => (this.#listeners = this.#listeners.filter((each) => each !== listener));
  }

  /** @param {Arguments} values */
  emit(...values) {
    for (const listener of this.#listeners) listener(...values);
  }
}
