/** Which cells of the chart a learner has missed, and when each comes back. */

import { load, save } from "./stored.js";

/** @typedef {{misses: number, rights: number, due: number}} Miss `rights` counts right answers since the last miss. */
/** @typedef {{asked: number, cells: Record<string, Miss>}} Progress */

// A missed cell comes back after this many other questions. It is learned once it was right at each of them.
const GAPS = [2, 6, 15];
const REMEMBERED_GAMES = 10;

/** @returns {[game: string, progress: Progress][]} The one that was practised last comes last. */
const loadAll = () => load("misses", []);

export class Misses {
  #game;
  /** @type {Progress} */
  #state = { asked: 0, cells: {} };

  /** @param {string} game the rules, since the answers depend on them */
  constructor(game) {
    this.#game = game;
    this.#load();
  }

  /** @type {(cell: string) => (Miss & {isLearned: boolean}) | undefined} */
  of(cell) {
    const miss = this.#state.cells[cell];
    return miss && { ...miss, isLearned: miss.rights >= GAPS.length };
  }

  /** The cells that are still to be learned, the one that is due soonest first. */
  get unlearned() {
    const cells = Object.entries(this.#state.cells).filter(([, { rights }]) => rights < GAPS.length);
    return cells.sort(([, one], [, other]) => one.due - other.due).map(([cell]) => cell);
  }

  get due() {
    return this.unlearned.filter((cell) => this.#state.cells[cell].due <= this.#state.asked);
  }

  /** @type {(cell: string, wasRight: boolean) => void} */
  note(cell, wasRight) {
    this.#load(); // Another tab may have added to it.
    const { cells } = this.#state;
    this.#state.asked += 1;
    if (!wasRight) cells[cell] = { misses: (cells[cell]?.misses ?? 0) + 1, rights: 0, due: 0 };
    else if (cells[cell]) cells[cell].rights += 1;
    if (cells[cell]) cells[cell].due = this.#state.asked + (GAPS[cells[cell].rights] ?? 0);
    this.#save();
  }

  forget() {
    this.#state = { asked: 0, cells: {} };
    this.#save();
  }

  #load() {
    this.#state = new Map(loadAll()).get(this.#game) ?? this.#state;
  }

  #save() {
    const others = loadAll().filter(([game]) => game !== this.#game);
    save("misses", [...others, [this.#game, this.#state]].slice(-REMEMBERED_GAMES));
  }
}
