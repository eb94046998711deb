/** One browser's view of a table: who it is, the scene on show, and the way to send commands. */

import { Connection } from "./connection.js";
import { Director } from "./director.js";
import { Signal } from "./signal.js";

/** @import { Frame, Hello, Reply, Rules, TableEvent } from "./protocol.js" */
/** @import { Scene, SceneSeat } from "./scene.js" */

/**
 * @typedef {object} View
 * @property {Scene} scene
 * @property {Rules} rules
 * @property {boolean} practice
 * @property {string} player
 * @property {boolean} hosting
 * @property {SceneSeat[]} mine
 * @property {SceneSeat | undefined} focus the one of `mine` that the controls are for
 */

export class Session {
  /** @type {Signal<[View]>} */
  changed = new Signal();
  /** @type {Signal<[event: TableEvent, frame: Frame, paced: boolean]>} Sent once its scene is drawn. */
  eventShown = new Signal();
  /** @type {Signal<[message: string]>} */
  refused = new Signal();
  /** @type {Signal<[message: string]>} A warning for a banner, which stays when the dock's question changes. */
  warned = new Signal();
  /** @type {View | null} */
  view = null;

  /** @type {Hello | null} */
  #hello = null;
  /** @type {number | null} */
  #chosenSeat = null;
  #spectating;

  /**
   * @param {string} code
   * @param {{spectating?: boolean}} [options] a spectator's screen treats no seat as its own
   */
  constructor(code, { spectating = false } = {}) {
    this.code = code;
    this.#spectating = spectating;
    this.connection = new Connection(code);
    const director = new Director((step, paced) => {
      if (step.events.some((event) => event.type === "deal")) this.#chosenSeat = null;
      this.#show(step.scene);
      for (const event of step.events) this.eventShown.emit(event, step.frame, paced);
    });
    this.connection.frameReceived.listen((frame, follows) => director.add(frame, follows));
    this.connection.helloReceived.listen((hello) => {
      this.#hello = hello;
      this.redraw();
    });
  }

  /**
   * Sends a command and tells the player if it is refused.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Reply>}
   */
  async command(type, fields) {
    const reply = await this.connection.send(type, fields);
    if (!reply.ok) this.refused.emit(reply.message ?? "");
    return reply;
  }

  /** @param {number | null} seat which of several own seats to bet for; null for the next without a bet */
  chooseSeat(seat) {
    this.#chosenSeat = seat;
    this.redraw();
  }

  redraw() {
    if (this.view) this.#show(this.view.scene);
  }

  /** @param {Scene} scene */
  #show(scene) {
    if (!this.#hello) return;
    const { player, rules, practice } = this.#hello;
    const mine = this.#spectating ? [] : scene.seats.filter((seat) => seat.player === player);
    const focus = scene.phase === "betting" ? this.#nextToBet(mine) : nextToPlay(scene, mine);
    this.view = { scene, rules, practice, player, hosting: scene.host === player, mine, focus };
    this.changed.emit(this.view);
  }

  /** @param {SceneSeat[]} mine */
  #nextToBet(mine) {
    return (
      mine.find((seat) => seat.seat === this.#chosenSeat) ??
      mine.find((seat) => !seat.bet && !seat.away) ??
      mine.findLast((seat) => seat.bet) ??
      mine.at(0)
    );
  }
}

/**
 * The seat whose hand is being played, including while its new card is being animated and it has no prompt.
 * @param {Scene} scene
 */
export function activeSeat(scene) {
  return scene.phase === "playing" ? scene.seats.find((seat) => seat.hand !== null) : undefined;
}

/** @type {(scene: Scene, mine: SceneSeat[]) => SceneSeat | undefined} */
function nextToPlay(scene, mine) {
  const inRound = mine.filter((seat) => seat.bet);
  const turn = activeSeat(scene)?.seat ?? (scene.dealer.cards[0] ? Infinity : 0);
  return (
    mine.find((seat) => seat.prompt !== null) ??
    inRound.find((seat) => seat.seat >= turn) ??
    inRound.at(-1) ??
    mine.at(0)
  );
}
