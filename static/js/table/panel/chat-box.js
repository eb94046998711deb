/** The chat's messages and its form, on a table's page or a tournament's. */

import { inputFromLastPage } from "../../common/carried-input.js";
import { element, find, nameElement, setText } from "../../common/dom.js";
import { colourClass, faceElement } from "../../common/faces.js";
import { gettext } from "../../common/i18n.js";
import { SLOW_ANSWER_MS } from "../../common/pauses.js";
import { keepInTab, keptInTab } from "../../common/tab-storage.js";
import { Unanswered } from "../../common/unanswered.js";
import { Signal } from "../signal.js";
import { watcherName } from "../watcher-name.js";
import { Feed } from "./feed.js";

/** @import { Connection } from "../connection.js" */
/** @import { ChatMessage, Notice, Reaction } from "../protocol.js" */
/** @typedef {{player: string, name: string, face: string}} Speaker */

/** @param {HTMLInputElement} field A tournament moves the page on by itself, perhaps in the middle of a sentence. */
function keepDraft(field) {
  field.value ||= keptInTab("chat") ?? "";
  keepInTab("chat", null);
  const carried = inputFromLastPage();
  if (carried?.kind === "field" && carried.id === field.id) field.focus();
  window.addEventListener("pagehide", () => keepInTab("chat", field.value));
}

export class ChatBox {
  /** @type {Signal<[ChatMessage | Notice]>} One that was sent since the page opened, even during an outage. */
  messageArrived = new Signal();
  /** @type {Signal<[problem: string]>} A message was not sent, and the player has closed the chat meanwhile. */
  failedOutOfSight = new Signal();
  /** @type {Speaker[]} People whose faces are known although they are not at this table. */
  absentSpeakers = [];
  #feed = new Feed(find("#chat-messages", HTMLElement));
  #field = find("#chat-text", HTMLInputElement);
  #problem = find("#chat-problem", HTMLElement);
  #connection;
  #silenced = "";
  #player = "";
  #slowAnswers = new Set();
  /** @type {string[]} Messages that seemed not to arrive, and so are at the start of the field again. */
  #givenBack = [];
  /** @type {Unanswered<string>} */
  #unanswered = new Unanswered("unanswered-chat");
  /** @type {Speaker[]} */
  #speakers = [];
  /** @type {string[]} */
  #muted = [];
  /** @type {Set<string> | null} The keys on show. A message sent while the server read the history arrives twice. */
  #shown = null;

  /** @param {Pick<Connection<never>, "helloReceived" | "chatReceived" | "send">} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.helloReceived.listen(({ player }) => (this.#player = player));
    this.messageArrived.listen((message) => this.#isOwn(message) && this.#takeOutOfField(message.text));
    this.#recoverUnanswered();
    connection.chatReceived.listen((update) => {
      if (update.type === "chat_history") {
        const missed = update.lines.filter(({ key }) => this.#shown?.has(key) === false);
        this.#shown = new Set(update.lines.map(({ key }) => key));
        this.#feed.clear();
        for (const message of update.lines) this.add(message);
        for (const message of missed) this.messageArrived.emit(message);
      } else if (update.type !== "reaction" && !this.#shown?.has(update.key)) {
        this.#shown?.add(update.key);
        this.add(update);
        this.messageArrived.emit(update);
      }
    });
    // Listen for submit and not keydown: with a Korean input method, one press of Enter fires keydown twice.
    find("#chat-form", HTMLFormElement).addEventListener("submit", async (event) => {
      event.preventDefault();
      const [field, text] = [this.#field, this.#field.value.trim()];
      [field.value, this.#givenBack] = ["", []];
      field.focus();
      if (!text) return;
      const problem = await this.#unanswered.keepUntil(text, this.send("chat", { text }));
      if (problem) this.#giveBack(text, problem);
    });
    this.#field.addEventListener("input", () => this.#clearProblem());
    keepDraft(this.#field);
  }

  /** Gives back the last page's messages that never arrived. */
  #recoverUnanswered() {
    /** @type {Promise<(ChatMessage | Notice)[]>} */
    const history = new Promise((resolve) => {
      this.#connection.chatReceived.listen((update) => update.type === "chat_history" && resolve(update.lines));
    });
    this.#unanswered.leftByLastPage.forEach(async (text) => {
      const lines = await this.#unanswered.keepUntil(text, history);
      if (!lines.some((line) => this.#isOwn(line) && line.text === text))
        this.#giveBack(text, gettext("That was not sent, because there was no connection. Try again."));
    });
  }

  /** @param {ChatMessage | Notice} message */
  #isOwn(message) {
    return message.type === "chat" && message.player === this.#player;
  }

  /** @type {(text: string, problem: string) => void} */
  #giveBack(text, problem) {
    this.#changeGivenBack((texts) => [...texts, text]);
    setText(this.#problem, problem);
    if (!this.#field.getClientRects().length) this.failedOutOfSight.emit(problem);
  }

  /** @param {string} text It arrived after all: only its answer was lost. */
  #takeOutOfField(text) {
    if (!this.#givenBack.includes(text)) return;
    this.#changeGivenBack((texts) => texts.filter((_, index) => index !== texts.indexOf(text)));
    this.#clearProblem();
  }

  /** @returns {string[]} The messages that were given back. Once edited, they count as typed. */
  #untouched() {
    return this.#field.value.startsWith(this.#givenBack.join(" ")) ? this.#givenBack : [];
  }

  /** Someone who types on must still be able to read why an earlier message is back in the field. */
  #clearProblem() {
    if (!this.#untouched().length) setText(this.#problem, "");
  }

  /** @param {(texts: string[]) => string[]} change What was typed since stays after them. */
  #changeGivenBack(change) {
    const untouched = this.#untouched();
    const typed = this.#field.value.slice(untouched.join(" ").length).trimStart();
    this.#givenBack = change(untouched);
    this.#field.value = [...this.#givenBack, typed].filter(Boolean).join(" ");
  }

  /** @type {(type: string, fields: Record<string, string>) => Promise<string>} Why it was refused, or "". */
  async send(type, fields) {
    const { message = "" } = await this.#showIfSlow(this.#connection.send(type, fields));
    if (message) setText(this.#problem, message);
    else this.#clearProblem();
    return message;
  }

  /** @type {<Answer>(answer: Promise<Answer>) => Promise<Answer>} */
  async #showIfSlow(answer) {
    const timer = window.setTimeout(() => {
      this.#slowAnswers.add(answer);
      this.#drawPlaceholder();
    }, SLOW_ANSWER_MS);
    await answer;
    clearTimeout(timer);
    this.#slowAnswers.delete(answer);
    this.#drawPlaceholder();
    return answer;
  }

  #drawPlaceholder() {
    this.#field.placeholder = this.#silenced || (this.#slowAnswers.size ? gettext("Sending…") : gettext("Say something"));
  }

  /** @param {{speakers: Speaker[], muted: string[], silenced: string}} state `silenced` says why this player may not write */
  update({ speakers, muted, silenced }) {
    [this.#speakers, this.#muted] = [speakers, muted];
    // Hide a muted player's earlier messages too, since those are probably why they were muted.
    for (const message of document.querySelectorAll(".chat__message[data-player]"))
      message.toggleAttribute("hidden", muted.includes(message.getAttribute("data-player") ?? ""));
    find("#chat-controls", HTMLFieldSetElement).disabled = silenced !== "";
    find("#chat-messages", HTMLElement).classList.toggle("feed--silenced", silenced !== "");
    // A half-written message hides the placeholder.
    if (silenced !== this.#silenced) setText(this.#problem, this.#field.value && silenced);
    this.#silenced = silenced;
    this.#drawPlaceholder();
  }

  /** @param {ChatMessage | Notice | Reaction} message */
  add(message) {
    if (message.type === "notice") {
      this.#feed.add(element("p", { class: "chat__message notice" }, element("b", {}, gettext("Operator")), " ", message.text));
      return;
    }
    const { player, name } = message;
    const theirs = [...this.#speakers, ...this.absentSpeakers].filter((speaker) => speaker.player === player);
    const face = name === null ? undefined : (theirs.find((speaker) => speaker.name === name) ?? theirs[0])?.face;
    this.#feed.add(
      element(
        "p",
        { class: "chat__message", "data-player": player, hidden: this.#muted.includes(player) },
        face && faceElement(face),
        element("b", { class: face && colourClass(face) }, name ? nameElement(name) : watcherName(player)),
        " ",
        element("bdi", {}, message.type === "chat" ? message.text : message.emoji),
      ),
    );
  }
}
