/** A table's or a tournament's socket. It reconnects, notices when the server stops answering, and pairs commands with replies. */

import { gettext } from "../common/i18n.js";
import { withChanges } from "./changes.js";
import { Signal } from "./signal.js";

/** @import { Changes, Frame as TableFrame, Hello, Message, Reply, ChatUpdate, Review, SealedBet } from "./protocol.js" */
/** @typedef {"open" | "reconnecting" | "blocked" | "crowded" | "no_cookie" | "gone"} ConnectionStatus */
/** @typedef {{text: string, repeatable: boolean, resent: boolean, resolve: (reply: Reply) => void}} Pending */

const PING_EVERY_MS = 10_000;
const PING_EVERY_FRAMES = 100;
const ANSWER_WITHIN_MS = 8_000;
const ANSWER_ON_WAKING_MS = 2_500;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 6_000;
const FAILURES_BEFORE_SUSPECTING_A_BLOCK = 3;
const UPGRADE_REQUIRED = 426;
// These name their round or prompt, or only set a state, so a second copy changes nothing.
export const REPEATABLE = new Set(["bet", "clear_bet", "act", "hint", "sit_in"]);
const CHAT_TYPES = new Set(["chat", "notice", "reaction", "chat_history"]);
/** @type {Record<number, ConnectionStatus>} */
const CLOSE_CODES = { 4401: "no_cookie", 4404: "gone", 4429: "crowded" };

/** @type {(message: string) => Reply} */
const unavailable = (message) => ({ ok: false, error: "unavailable", message });
export const droppedReply = () => unavailable(gettext("The connection dropped before the table answered. Check if it worked."));

/** @template {{version: number, now: number}} Frame */
export class Connection {
  /** @type {Signal<[Hello]>} */
  helloReceived = new Signal();
  /** @type {Signal<[frame: Frame, follows: boolean]>} `follows` is false if frames may have been missed. */
  frameReceived = new Signal();
  /** @type {Signal<[ChatUpdate]>} */
  chatReceived = new Signal();
  /** @type {Signal<[SealedBet]>} It comes just before the frame that it belongs to. */
  sealedBetReceived = new Signal();
  /** @type {Signal<[Review]>} */
  reviewReceived = new Signal();
  /** @type {Signal<[ConnectionStatus]>} */
  statusChanged = new Signal();

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #kind;
  #url;
  /** What the next `changes` apply to. @type {TableFrame | null} */
  #table = null;
  #hasEverOpened = false;
  #isBlocked = false;
  #live = false;
  #lastId = 0;
  #version = 0;
  #frames = 0;
  #failures = 0;
  #clockOffsetMs = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  /**
   * @param {"table" | "tournament"} kind
   * @param {string} code
   * @param {boolean} isTv
   */
  constructor(kind, code, isTv) {
    this.#kind = kind;
    const origin = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}`;
    const query = [isTv && "screen=tv", kind === "table" && "frames=changes"].filter(Boolean).join("&");
    this.#url = `${origin}/ws/${kind}s/${code}/${query && `?${query}`}`;
  }

  start() {
    this.#open();
    setInterval(() => this.#ping(), PING_EVERY_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkAlive());
    for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, () => this.#checkAlive());
  }

  /** The server's time, in milliseconds since the epoch. */
  now() {
    return Date.now() + this.#clockOffsetMs;
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Reply>}
   */
  send(type, fields = {}) {
    const repeatable = REPEATABLE.has(type);
    if (!this.#live && !repeatable)
      return Promise.resolve(unavailable(gettext("That was not sent, because there was no connection. Try again.")));
    const id = ++this.#lastId;
    const text = JSON.stringify({ id, type, ...fields });
    const resent = !this.#live;
    if (this.#live) this.#transmit(text);
    return new Promise((resolve) => this.#pending.set(id, { text, repeatable, resent, resolve }));
  }

  /** @param {string} text */
  #transmit(text) {
    this.#socket?.send(text);
    if (!this.#silenceTimer) this.#expectAnswer(ANSWER_WITHIN_MS);
  }

  #open() {
    clearTimeout(this.#retryTimer);
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => (this.#hasEverOpened = true);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#drop(CLOSE_CODES[event.code]);
    this.#expectAnswer(ANSWER_WITHIN_MS + LONGEST_RETRY_MS);
  }

  /** @param {ConnectionStatus} [status] */
  #drop(status = "reconnecting") {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#live = false;
    this.#stopExpecting();
    this.statusChanged.emit(this.#isBlocked && !this.#hasEverOpened ? "blocked" : status);
    if (!this.#hasEverOpened && this.#failures + 1 >= FAILURES_BEFORE_SUSPECTING_A_BLOCK) this.#checkForBlock();
    for (const [id, pending] of this.#pending) {
      pending.resent = true;
      if (!pending.repeatable) this.#resolvePending(id, droppedReply());
    }
    if (status === "gone") return;
    // The server sets a new cookie when the page is requested.
    if (status === "no_cookie") fetch(location.href).catch(() => {});
    const backoff = status === "crowded" ? Infinity : FIRST_RETRY_MS * 2 ** this.#failures++;
    const wait = Math.min(backoff, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#retryTimer = window.setTimeout(() => this.#open(), wait);
  }

  /** If the socket's address answers as a page, the site is up, and something on the way stops sockets. */
  async #checkForBlock() {
    const response = await fetch(this.#url.replace("ws", "http")).catch(() => null);
    this.#isBlocked = response?.status === UPGRADE_REQUIRED;
  }

  /** @param {Changes} changes */
  #receiveChanges(changes) {
    if (this.#table?.version === changes.version - 1) this.#receive(withChanges(this.#table, changes));
    else this.#ping(); // It names our version, so the server answers with a whole frame.
  }

  /** @param {Message} message */
  #receive(message) {
    if (this.#live) this.#stopExpecting();
    // A copy, so that nothing that shows this frame can alter the next.
    if (message.type === "table") this.#table = structuredClone(message);
    if (message.type === "hello") this.helloReceived.emit(message);
    else if (message.type === this.#kind) this.#receiveFrame(/** @type {Frame} */ (/** @type {unknown} */ (message)));
    else if (message.type === "changes") this.#receiveChanges(message);
    else if (message.type === "sealed_bet") this.sealedBetReceived.emit(message);
    else if (message.type === "review") this.reviewReceived.emit(message);
    else if (message.type === "reply") this.#resolvePending(message.id, message);
    else if (CHAT_TYPES.has(message.type)) this.chatReceived.emit(/** @type {ChatUpdate} */ (message));
  }

  /** @param {Frame} frame */
  #receiveFrame(frame) {
    const first = !this.#live;
    if (!first && frame.version <= this.#version) return;
    const follows = !first && frame.version === this.#version + 1;
    this.#version = frame.version;
    if (first) this.#resume(frame);
    else if (++this.#frames % PING_EVERY_FRAMES === 0) this.#ping();
    this.frameReceived.emit(frame, follows);
    if (first) this.statusChanged.emit("open");
  }

  /** @param {Frame} frame */
  #resume(frame) {
    this.#clockOffsetMs = frame.now - Date.now(); // Until the ping below gives a better estimate.
    this.#live = true;
    this.#failures = 0;
    this.#stopExpecting();
    for (const { text } of this.#pending.values()) this.#transmit(text);
    this.#ping();
  }

  /**
   * @param {number} id
   * @param {Reply} reply
   */
  #resolvePending(id, reply) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.resolve({ ...reply, resent: pending.resent });
  }

  async #ping() {
    const sentAt = Date.now();
    const { now } = await this.send("ping", { version: this.#version });
    if (now) this.#clockOffsetMs = now - (sentAt + Date.now()) / 2;
  }

  /** After a screen lock or a change of network, a socket can look open and be dead. */
  #checkAlive() {
    if (!this.#socket) this.#open();
    else if (this.#live) {
      this.#expectAnswer(ANSWER_ON_WAKING_MS);
      this.#ping();
    }
  }

  /** @param {number} withinMs */
  #expectAnswer(withinMs) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = window.setTimeout(() => this.#drop(), withinMs);
  }

  #stopExpecting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }
}
