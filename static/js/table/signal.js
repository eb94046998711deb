/**
 * A list of listeners that all take the same arguments.
 * @template {unknown[]} Arguments
 */
export class Signal {
  /** @type {((...values: Arguments) => void)[]} */
  #listeners = [];

  /** @param {(...values: Arguments) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Arguments} values */
  emit(...values) {
    for (const listener of this.#listeners) listener(...values);
  }
}
