/** Remembers what was last typed, so that the rest of a word or an amount is never taken for a command. */

import { inputFromLastPage, isTextField } from "../common/carried-input.js";
import { NEXT_LETTER_MS, TYPING_PAUSE_MS } from "../common/pauses.js";
import { LATE_TAP_MS } from "./dock/tap-guard.js";

/** How long after each kind of key the next one still belongs with it. */
const LASTS_MS = {
  /** Part of a word or an amount, whether or not a field had the focus. */
  text: TYPING_PAUSE_MS,
  /** A letter outside any field, which may have been a move. */
  letter: TYPING_PAUSE_MS,
  /** The same letter, while it may yet prove to be the start of a word. */
  firstLetter: NEXT_LETTER_MS,
  /** Enter on a button or in a form, which may be pressed again after that has gone. */
  enter: LATE_TAP_MS,
  /** A key in a text field. It lasts until the player leaves the field, which the table may close before then. */
  field: Infinity,
};

/** @typedef {keyof typeof LASTS_MS} KeyKind */

export class Typing {
  /** @type {Map<KeyKind, number>} */
  #lastsUntil = new Map();

  constructor() {
    for (const type of ["pointerdown", "click"]) document.addEventListener(type, () => this.end("field"));
    const kind = inputFromLastPage()?.kind;
    if (kind && kind !== "tap") this.note(kind, { timeStamp: performance.now() });
  }

  /** @type {(kind: KeyKind, event: {timeStamp: number}) => void} */
  note(kind, { timeStamp }) {
    this.#lastsUntil.set(kind, timeStamp + LASTS_MS[kind]);
  }

  /** @param {KeyKind} kind */
  end(kind) {
    this.#lastsUntil.delete(kind);
  }

  /** @param {KeyboardEvent} event */
  isInWord(event) {
    return this.follows("text", event) || this.follows("firstLetter", event);
  }

  endWord() {
    this.end("text");
    this.end("firstLetter");
  }

  /** @type {(kind: KeyKind, event: KeyboardEvent) => boolean} */
  follows(kind, { timeStamp }) {
    return timeStamp < (this.#lastsUntil.get(kind) ?? 0);
  }

  /** @type {(event: KeyboardEvent, target: Element) => boolean} True if the key was meant for a field that has gone. */
  missesItsField(event, target) {
    const { key } = event;
    const isInField = isTextField(target);
    const isMissed = this.follows("field", event) && !isInField && (key.length === 1 || ["Enter", "Process"].includes(key));
    if (["Enter", "Escape", "Tab"].includes(key)) this.end("field");
    else if (isInField) this.note("field", event);
    return isMissed;
  }
}
