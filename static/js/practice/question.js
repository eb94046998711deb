/** Shows one decision, takes the answer by tap or key, and shows how it went. For drills and the daily ten. */

import { cardElement, cardName } from "../common/cards.js";
import { element, find, setText } from "../common/dom.js";
import { gettext, interpolate } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { ARMING_MS, TYPING_PAUSE_MS } from "../common/pauses.js";
import { preferences } from "../common/preferences.js";

/** @typedef {{hand: string[], up: string, name: string, actions: string[]}} Decision */

/** @type {Record<string, string>} */
const KEYS = { hit: "H", stand: "S", double: "D", split: "P", surrender: "R" };

export class Question {
  #root = find("#question", HTMLElement);
  #verdict = find("#verdict", HTMLElement);
  #next = find("#next", HTMLButtonElement);
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #timer = 0;
  /** @type {number | null} The timer of a key that waits to see whether it began a word. */
  #waitingKey = null;
  #typingUntil = 0;

  /**
   * @param {string[]} moves all that can be offered. Each keeps its place, whether or not it is.
   * @param {(action: string) => void} onAnswer
   * @param {() => void} onNext
   * @param {number} [keyWaitMs] how long a move's key waits for a second letter
   */
  constructor(moves, onAnswer, onNext, keyWaitMs = 0) {
    for (const action of Object.keys(KEYS).filter((each) => moves.includes(each))) {
      const attributes = { class: "button", type: "button", "aria-disabled": "true", "aria-keyshortcuts": KEYS[action] };
      const button = element("button", attributes, LABELS.actions[action], element("kbd", { "aria-hidden": "true" }, KEYS[action]));
      button.addEventListener("click", () => {
        if (button.getAttribute("aria-disabled") === "true") return;
        this.#forgetKey();
        this.#offer([]);
        onAnswer(action);
      });
      this.#buttons.set(action, button);
    }
    find("#question-moves", HTMLElement).replaceChildren(...this.#buttons.values());
    this.#next.addEventListener("click", ({ detail }) => {
      if (!detail && performance.now() < this.#typingUntil) return; // A space between words.
      this.#root.focus({ preventScroll: true });
      onNext();
      find("#question-hand", HTMLElement).scrollIntoView({ block: "nearest" }); // Next may lie a screen below the cards.
    });
    document.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (!preferences.keys || target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
      if (key.length > 1 && key !== "Process") return;
      // A list keeps the focus after a choice, and would take S for "Soft totals".
      if (target instanceof HTMLSelectElement && key !== " ") event.preventDefault();
      if (!event.repeat) this.#takeKey(event, keyWaitMs);
    });
  }

  /** @type {(event: KeyboardEvent, waitMs: number) => void} A typed word is no answer. */
  #takeKey({ key, code }, waitMs) {
    const isInWord = this.#waitingKey !== null || performance.now() < this.#typingUntil;
    if (key === " " && !isInWord) return;
    // By position, so that the keys also work with a Korean keyboard layout.
    const button = [...this.#buttons].find(([action]) => code === `Key${KEYS[action]}`)?.[1];
    const isOffered = button?.getAttribute("aria-disabled") === "false";
    if (isInWord || !button) {
      if (isOffered || this.#waitingKey !== null) this.say(gettext("That looked like typing, so no move was made."));
      this.#typingUntil = performance.now() + TYPING_PAUSE_MS;
      this.#forgetKey();
    } else if (isOffered && waitMs) {
      this.#waitingKey = window.setTimeout(() => button.click(), waitMs);
    } else button.click();
  }

  #forgetKey() {
    clearTimeout(this.#waitingKey ?? undefined);
    this.#waitingKey = null;
  }

  /** @type {(decision: Decision, verdict?: string) => void} */
  ask({ hand, up, name, actions }, verdict = "") {
    find("#question-hand", HTMLElement).replaceChildren(...hand.map(cardElement));
    find("#question-up", HTMLElement).replaceChildren(cardElement(up));
    setText(find("#question-total", HTMLElement), name);
    const spoken = { cards: hand.map(cardName).join(", "), hand: name, up: cardName(up) };
    setText(find("#question-spoken", HTMLElement), interpolate(gettext("You hold %(cards)s: %(hand)s. The dealer shows %(up)s."), spoken));
    for (const button of this.#buttons.values()) button.classList.remove("is-right", "is-wrong");
    this.#next.hidden = true;
    this.say(verdict);
    this.#offer([]);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#offer(actions), ARMING_MS);
  }

  /** @type {(action: string, best: string) => void} */
  mark(action, best) {
    this.#buttons.get(best)?.classList.add("is-right");
    if (action !== best) this.#buttons.get(action)?.classList.add("is-wrong");
  }

  /** @param {string} text */
  say(text) {
    setText(this.#verdict, text);
  }

  awaitNext() {
    this.#next.hidden = false;
    this.#next.focus();
  }

  /** @param {string[]} actions */
  #offer(actions) {
    for (const [action, button] of this.#buttons) button.setAttribute("aria-disabled", String(!actions.includes(action)));
  }
}
