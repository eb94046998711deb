/** One browser's view of a tournament, and the way to send it commands. */

import { SLOW_ANSWER_MS } from "../common/pauses.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { Connection } from "../table/connection.js";
import { Signal } from "../table/signal.js";

/** @import { Reply } from "../table/protocol.js" */
/** @import { Entrant, Tournament } from "./protocol.js" */

/**
 * @typedef {object} View
 * @property {Tournament} tournament
 * @property {string} player
 * @property {boolean} hosting
 * @property {boolean} running
 * @property {boolean} spectating a TV view
 * @property {Entrant | undefined} own
 */

const SLOWEST_LOAD_MS = 60_000;

export class Feed {
  /** @type {Signal<[View]>} */
  changed = new Signal();
  /** @type {Signal<[message: string]>} */
  refused = new Signal();
  /** @type {Signal<[]>} */
  accepted = new Signal();
  /** @type {Signal<[isWaiting: boolean]>} Whether an answer is slow to come. */
  waiting = new Signal();
  /** @type {View | null} */
  view = null;
  /** @type {Map<string, Promise<Reply>>} */
  #inFlight = new Map();

  /**
   * @param {string} code
   * @param {{spectating?: boolean}} [options] a spectator's screen treats no entrant as its own
   */
  constructor(code, { spectating = false } = {}) {
    /** @type {Connection<Tournament>} */
    this.connection = new Connection("tournament", code, spectating);
    let player = "(nobody)";
    if (!spectating) this.connection.helloReceived.listen((hello) => (player = hello.player));
    this.connection.frameReceived.listen((tournament) => {
      const own = tournament.entrants.find((entrant) => entrant.player === player);
      const running = tournament.phase === "heats" || tournament.phase === "finals";
      this.view = { tournament, player, hosting: tournament.host === player, running, spectating, own };
      this.changed.emit(this.view);
    });
  }

  /**
   * Sends a command and reports a refusal. A second tap that comes before the answer sends nothing more.
   * @type {(type: string, fields?: Record<string, unknown>) => Promise<Reply>}
   */
  command(type, fields = {}) {
    const key = JSON.stringify([type, fields]);
    const answer =
      this.#inFlight.get(key) ??
      this.connection.send(type, fields).then((reply) => {
        this.#inFlight.delete(key);
        if (!this.#inFlight.size) this.waiting.emit(false);
        if (reply.ok) this.accepted.emit();
        else this.refused.emit(reply.message ?? "");
        return reply;
      });
    this.#inFlight.set(key, answer);
    setTimeout(() => this.#inFlight.get(key) === answer && this.waiting.emit(true), SLOW_ANSWER_MS);
    return answer;
  }
}

/** @param {View} view The code of the table at which this player still has rounds to play, if there is one. */
export function tableAwaiting({ tournament, running, own }) {
  return running && own && !own.out ? tournament.tables.find(({ code, finished }) => code === own.table && !finished)?.code : undefined;
}

let isLeaving = false;

/** @param {string} path It replaces this page in the history, or Back would only send the browser forward again. */
export function goTo(path) {
  if (isLeaving) return;
  isLeaving = true;
  noteOwnMove(path);
  location.replace(path);
}

/** @param {string} path The page is about to load this by itself. */
export const noteOwnMove = (path) => keepInTab("moved", { path, at: Date.now() });

/** True if the page before led here by itself, and the player did not open this one. It is true only once. */
export function takeOwnMove() {
  const move = keptInTab("moved");
  keepInTab("moved", null);
  return move?.path === location.pathname && Date.now() - move.at < SLOWEST_LOAD_MS;
}
