/** The field in which a bet's amount is typed or pasted. */

import { find } from "../../common/dom.js";

// How a correction goes on: 5 becomes 500, 5k or 5만.
const CONTINUES_AMOUNT = /^[0km십백천만억]/i;

export class AmountField {
  #input = find("#amount", HTMLInputElement);
  #onChosen;
  /** @type {string | null} The refused text, while it is this class that has selected it. */
  #refused = null;

  /**
   * @param {() => void} onChosen the player has typed or pasted something
   * @param {() => void} onCancelled the player has emptied the field with Escape
   */
  constructor(onChosen, onCancelled) {
    this.#onChosen = onChosen;
    this.#input.addEventListener("input", onChosen);
    this.#input.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.text = "";
      onCancelled();
    });
    // A refused amount is selected, so that a new one replaces it. But a correction must keep it.
    this.#input.addEventListener("compositionstart", () => this.#keepRefused());
    this.#input.addEventListener("beforeinput", ({ inputType, data }) => {
      if (inputType === "deleteContentBackward" || (inputType === "insertText" && CONTINUES_AMOUNT.test(data ?? ""))) this.#keepRefused();
    });
    this.#input.addEventListener("pointerdown", () => (this.#refused = null));
  }

  get text() {
    return this.#input.value;
  }

  set text(text) {
    this.#input.value = text;
  }

  get isTyped() {
    return this.text.trim() !== "";
  }

  get hasFocus() {
    return document.activeElement === this.#input;
  }

  startTyping() {
    this.#input.focus();
    this.#input.select();
  }

  /** @param {string} text */
  paste(text) {
    this.#input.focus();
    // The field would drop line breaks, and so join two numbers into one.
    this.text = text.trim().replace(/\s+/g, " ");
    this.#onChosen();
  }

  /** The player may go on to type another amount, which must not be joined to one that was not taken. */
  selectUnstaked() {
    if (this.hasFocus) this.#input.select();
  }

  refuse() {
    this.#input.setAttribute("aria-invalid", "true");
    this.selectUnstaked();
    this.#refused = this.text;
  }

  clearRefusal() {
    this.#input.removeAttribute("aria-invalid");
    this.#refused = null;
  }

  #keepRefused() {
    const { selectionStart, selectionEnd } = this.#input;
    if (this.text === this.#refused && selectionStart === 0 && selectionEnd === this.text.length) this.#input.selectionStart = selectionEnd;
  }

  /** A phone's keyboard would stay up over the cards. */
  hideKeyboard() {
    if (!this.isTyped && matchMedia("(pointer: coarse)").matches) this.#input.blur();
  }
}
