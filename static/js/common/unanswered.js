/** Keeps what the server has not answered yet, so that a reload does not lose it. */

import { keepInTab, keptInTab } from "./tab-storage.js";

/** @template Sent */
export class Unanswered {
  /** @type {Sent[]} In the order in which they were sent. They are no longer kept, unless `keepUntil` is given them again. */
  leftByLastPage;
  #note;
  /** @type {Sent[]} */
  #waiting = [];

  /** @param {string} note its name in the tab's storage */
  constructor(note) {
    this.#note = note;
    this.leftByLastPage = keptInTab(note) ?? [];
    this.#save();
  }

  /** @type {<Answer>(sent: Sent, answer: Promise<Answer>) => Promise<Answer>} */
  async keepUntil(sent, answer) {
    this.#waiting.push(sent);
    this.#save();
    const reply = await answer;
    this.#waiting.splice(this.#waiting.indexOf(sent), 1);
    this.#save();
    return reply;
  }

  #save() {
    keepInTab(this.#note, this.#waiting.length ? this.#waiting : null);
  }
}
