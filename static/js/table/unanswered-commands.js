/** Keeps the bets and moves that the table has not answered yet, so that a reload does not lose them. */

import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { REPEATABLE } from "./connection.js";

/** @import { Command } from "./late-commands.js" */

export class UnansweredCommands {
  #note;
  /** @type {Set<Command>} */
  #commands = new Set();

  /** @param {string} code */
  constructor(code) {
    this.#note = `commands.${code}`;
  }

  /** @returns {Command[]} in the order in which they were sent */
  leftByLastPage() {
    return keptInTab(this.#note) ?? [];
  }

  /** @type {<Answer>(command: Command, answer: Promise<Answer>) => Promise<Answer>} */
  async keepUntil(command, answer) {
    // Nothing is at stake in a hint.
    if (!REPEATABLE.has(command.type) || command.type === "hint") return answer;
    this.#commands.add(command);
    this.#save();
    const reply = await answer;
    this.#commands.delete(command);
    this.#save();
    return reply;
  }

  #save() {
    keepInTab(this.#note, this.#commands.size ? [...this.#commands] : null);
  }
}
