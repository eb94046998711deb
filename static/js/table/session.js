/** One browser's view of a table: who it is, the scene on show, and the way to send commands. */

import { gettext } from "../common/i18n.js";
import { SLOW_ANSWER_MS } from "../common/pauses.js";
import { Unanswered } from "../common/unanswered.js";
import { Connection, REPEATABLE, droppedReply } from "./connection.js";
import { Director } from "./director.js";
import { FrameGaps } from "./frame-gaps.js";
import { describeCommand, isTooLate, lostText, notTakenText, sendingText, tooLateText } from "./late-commands.js";
import { withSealedBet } from "./scene.js";
import { Signal } from "./signal.js";
import { nextToPlay } from "./turns.js";

/** @import { Command } from "./late-commands.js" */
/** @import { Frame, Hello, Reply, Rules, SealedBet, TableEvent } from "./protocol.js" */
/** @import { Scene, SceneSeat } from "./scene.js" */

/**
 * @typedef {object} View
 * @property {Scene} scene
 * @property {Rules} rules
 * @property {boolean} practice
 * @property {string} player
 * @property {boolean} hosting
 * @property {boolean} online
 * @property {boolean} isSending a command has not been answered yet
 * @property {string} sending says which, if the answer is slow
 * @property {SceneSeat[]} mine
 * @property {SceneSeat | undefined} focus the one of `mine` that the controls are for
 */

const NOBODY = "(nobody)";

export class Session {
  /** @type {Signal<[View]>} */
  changed = new Signal();
  /** @type {Signal<[event: TableEvent, frame: Frame, paced: boolean]>} Sent once its scene is drawn. */
  eventShown = new Signal();
  /** @type {Signal<[message: string, isForNow?: boolean]>} One that is for now may stop being true when the table moves on. */
  refused = new Signal();
  /**
   * A warning for a banner, which stays when the dock's question changes.
   * @type {Signal<[message: string, isStillTrue?: () => boolean]>}
   */
  warned = new Signal();
  /** @type {View | null} */
  view = null;

  /** @type {Hello | null} */
  #hello = null;
  /** @type {{sitting: number, sitting_out?: boolean} | undefined} The seat to bet for, as it was when chosen. */
  #chosen;
  /** @type {Frame | null} The newest, which may be ahead of the scene on show. */
  #frame = null;
  /** @type {Map<string, {text: string, answer: Promise<Reply>}>} By type and seat, the latest command that has no answer yet. */
  #inFlight = new Map();
  /** @type {{version: number, resolve: () => void}[]} */
  #waiting = [];
  #shownVersion = 0;
  /** @type {Set<{type: string, text: string}>} Each has a text once it is slow. */
  #unanswered = new Set();
  /** @type {[warning: string, isStillTrue: () => boolean] | null} */
  #lostCommand = null;
  #sentCount = 0;
  /** @type {Map<string, number>} By type, the last command that was accepted, counted as `#sentCount` does. */
  #lastAccepted = new Map();
  #online = false;
  #waitsElsewhere = false;
  #spectating;
  /** @type {Unanswered<Command>} */
  #kept;

  /**
   * @param {string} code
   * @param {{spectating?: boolean}} [options] a spectator's screen treats no seat as its own
   */
  constructor(code, { spectating = false } = {}) {
    this.code = code;
    this.#spectating = spectating;
    /** @type {Connection<Frame>} */
    this.connection = new Connection("table", code, spectating);
    const director = new Director((step, paced) => {
      if (step.scene.phase !== "betting") this.#chosen = undefined;
      this.#show(step.scene);
      for (const event of step.events) this.eventShown.emit(event, step.frame, paced);
      // Whoever waits for a bet that starts the deal must not offer the chips again in the instant between the two.
      if (step.precedesDeal) return;
      this.#shownVersion = step.frame.version;
      for (const { version, resolve } of this.#waiting) if (version <= this.#shownVersion) resolve();
      this.#waiting = this.#waiting.filter(({ version }) => version > this.#shownVersion);
    });
    /** @type {SealedBet | null} */
    let ownBet = null;
    this.connection.sealedBetReceived.listen((bet) => (ownBet = bet));
    this.connection.frameReceived.listen((frame, follows) => {
      this.#frame = ownBet?.version === frame.version ? withSealedBet(frame, ownBet) : frame;
      director.add(this.#frame, follows);
    });
    // After the listener above, so that the new frame is on show when a gap before it is told.
    this.gaps = new FrameGaps(code, this.connection);
    let wasTurnedAway = false;
    this.connection.statusChanged.listen((status) => {
      wasTurnedAway = status === "no_cookie" || (wasTurnedAway && status !== "open");
      this.#online = status === "open";
      this.redraw();
      // The table may have moved on, which clears what was said while the line was down.
      if (this.#online && this.#lostCommand) this.warned.emit(...this.#lostCommand);
      if (this.#online) this.#lostCommand = null;
    });
    this.connection.helloReceived.listen((hello) => {
      if (wasTurnedAway && this.#hello && this.#hello.player !== hello.player)
        this.warned.emit(gettext("This browser was signed out, or lost its cookies. You are now a newcomer here."));
      this.#hello = hello;
      this.redraw();
    });
    this.#kept = new Unanswered(`commands.${code}`);
    // Nothing is at stake in a hint.
    const left = spectating ? [] : this.#kept.leftByLastPage.filter(({ type }) => type !== "hint");
    const lost = left.findLast(({ type }) => !REPEATABLE.has(type));
    if (lost) this.#noteLost(lost, droppedReply());
    /** The commands that the page before a reload left unanswered. The controls wait for these as for their own. */
    this.resumed = left.filter(({ type }) => REPEATABLE.has(type)).map((command) => ({ ...command, answer: this.#sendAndExplain(command) }));
  }

  /**
   * Sends a command and tells the player if it is refused. A second tap that comes before the answer to the
   * first sends nothing more, unless the player changed their mind in between.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Reply>}
   */
  command(type, fields = {}) {
    const [key, text] = [`${type} ${fields.seat}`, JSON.stringify(fields)];
    const latest = this.#inFlight.get(key);
    if (latest?.text === text) return latest.answer;
    /** @type {Promise<Reply>} */
    const answer = this.#sendAndExplain(describeCommand(type, fields, this.#frame)).finally(() => {
      if (this.#inFlight.get(key)?.answer === answer) this.#inFlight.delete(key);
    });
    this.#inFlight.set(key, { text, answer });
    return answer;
  }

  /**
   * Sends a command whose refusal the caller will explain.
   * @type {(type: string, fields: Record<string, unknown>) => Promise<Reply>}
   */
  async send(type, fields) {
    const unanswered = { type, text: "" };
    const text = sendingText(describeCommand(type, fields, this.#frame));
    const noteSlowness = () => {
      unanswered.text = text;
      this.redraw();
    };
    const slow = window.setTimeout(noteSlowness, this.#online ? SLOW_ANSWER_MS : 0);
    this.#unanswered.add(unanswered);
    // A command can be sent while the page is being drawn.
    queueMicrotask(() => this.redraw());
    const number = ++this.#sentCount;
    const reply = await this.connection.send(type, fields);
    if (reply.ok) this.#lastAccepted.set(type, number);
    clearTimeout(slow);
    this.#unanswered.delete(unanswered);
    this.redraw();
    return reply;
  }

  /** @type {(command: Command) => Promise<Reply>} */
  async #sendAndExplain(command) {
    const { type, fields } = command;
    const reply = await this.#kept.keepUntil(command, this.send(type, fields));
    // The host may have taken seats away, which moves people to other numbers.
    const seat = this.#frame?.seats.find(({ sitting, player }) => sitting === command.sitting && player === this.#hello?.player)?.seat;
    if (reply.error === "not_your_seat" && seat !== undefined && seat !== fields.seat) return this.#sendAndExplain({ ...command, fields: { ...fields, seat } });
    if (command.name && isTooLate(reply) && this.#frame) {
      const warning = tooLateText(command, this.#frame, Boolean(reply.resent));
      if (warning) this.warned.emit(warning, this.untilNext("bet"));
    } else if (!reply.ok) this.refused.emit(reply.message ?? "", reply.error === "not_allowed");
    // The refusal gives only the reason, and goes when a pause ends.
    const notTaken = command.name && type !== "hint" && reply.error === "not_allowed" && this.#frame && notTakenText(command, this.#frame, reply);
    if (notTaken) this.warned.emit(notTaken, this.untilNext(type));
    if (reply.error === "unavailable" && !this.#online) this.#noteLost(command, reply);
    return reply;
  }

  /** @type {(command: Command, reply: Reply) => void} It is told when the line is back. */
  #noteLost(command, reply) {
    this.#lostCommand = [lostText(command, reply), this.untilNext(command.type)];
  }

  /**
   * A condition for a warning that a new try settles. It holds until a command of this type, sent from now on, is accepted.
   * @param {string} type
   */
  untilNext(type) {
    const sentBefore = this.#sentCount;
    return () => (this.#lastAccepted.get(type) ?? 0) <= sentBefore;
  }

  /** @param {...string} types True while a command of one of these is on its way. */
  isAwaiting(...types) {
    return [...this.#unanswered].some(({ type }) => types.includes(type));
  }

  /**
   * A reply can come before its frame, and a frame can wait behind an animation.
   * @type {(version: number) => Promise<void>}
   */
  whenShown(version) {
    if (version <= this.#shownVersion) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push({ version, resolve }));
  }

  /** @param {{sitting: number, sitting_out?: boolean}} [seat] which of several own seats to bet for; by default the next without a bet */
  chooseSeat(seat) {
    this.#chosen = seat;
    this.redraw();
  }

  /**
   * Where a person sits now. A seat's number changes if the host takes seats away, but its sitting does not.
   * @param {{sitting: number} | undefined} seat as it was
   */
  current(seat) {
    return this.view?.scene.seats.find(({ sitting }) => sitting === seat?.sitting);
  }

  /** @param {boolean} isWaiting for a slow answer on another socket, such as a tournament's */
  noteWaitingElsewhere(isWaiting) {
    this.#waitsElsewhere = isWaiting;
    this.redraw();
  }

  redraw() {
    if (this.view) this.#show(this.view.scene);
  }

  /** @param {Scene} scene */
  #show(scene) {
    if (!this.#hello) return;
    const { rules, practice } = this.#hello;
    const player = this.#spectating ? NOBODY : this.#hello.player;
    const mine = scene.seats.filter((seat) => seat.player === player);
    const focus = scene.phase === "betting" ? this.#nextToBet(mine) : nextToPlay(scene, mine);
    const slow = [...this.#unanswered].findLast(({ text }) => text)?.text;
    const [isSending, sending] = [this.#unanswered.size > 0, slow ?? (this.#waitsElsewhere ? gettext("Waiting for an answer…") : "")];
    this.view = { scene, rules, practice, player, hosting: scene.host === player, online: this.#online, isSending, sending, mine, focus };
    this.changed.emit(this.view);
  }

  /** @param {SceneSeat[]} mine */
  #nextToBet(mine) {
    const chosen = mine.find((seat) => seat.sitting === this.#chosen?.sitting);
    // A name that has sat out since it was chosen must not get the next friend's bet.
    this.#chosen = chosen?.sitting_out && !this.#chosen?.sitting_out ? undefined : chosen;
    return (
      (this.#chosen && chosen) ??
      // The table does not wait for a name that timed out, so ask for its bet before the others can start the deal.
      mine.find((seat) => seat.timed_out && !seat.sitting_out && seat.stack >= (this.#hello?.rules.min_bet ?? 0)) ??
      mine.find((seat) => !seat.bet && !seat.away) ??
      mine.findLast((seat) => seat.bet) ??
      mine.at(0)
    );
  }
}
