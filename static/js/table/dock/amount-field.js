/** The field in which a bet's amount is typed or pasted. */

import { find } from "../../common/dom.js";

// No new amount begins like this, but a correction does: 5 becomes 5k.
const CONTINUES_AMOUNT = /^k/i;
// The refusal of 1만5 asks for its last unit.
const LACKS_A_UNIT = /[백천만억] ?\d$/;
const BETWEEN_LINES_OR_CELLS = /\s*[\t\r\n]\s*/;

export class AmountField {
  #input = find("#amount", HTMLInputElement);
  #onChosen;
  #onCancelled;
  /** @type {string | null} The refused text, while it is this class that has selected it. */
  #refused = null;

  /**
   * @param {() => void} onChosen the player has typed or pasted something
   * @param {() => void} onCancelled the player has emptied the field with Escape
   */
  constructor(onChosen, onCancelled) {
    this.#onChosen = onChosen;
    this.#onCancelled = onCancelled;
    this.#input.addEventListener("input", onChosen);
    // A refused amount is selected, so that a new one replaces it. But a correction must keep it.
    this.#input.addEventListener("compositionstart", () => LACKS_A_UNIT.test(this.text) && this.#keepRefused());
    this.#input.addEventListener("beforeinput", ({ inputType, data }) => {
      const typed = inputType === "insertText" ? (data ?? "") : "";
      const addsUnit = LACKS_A_UNIT.test(this.text) && /^[십백천만]/.test(typed);
      if (inputType === "deleteContentBackward" || CONTINUES_AMOUNT.test(typed) || addsUnit) this.#keepRefused();
    });
    this.#input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      if (!BETWEEN_LINES_OR_CELLS.test(text)) return;
      event.preventDefault();
      this.paste(text);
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

  startTyping() {
    this.#input.focus();
    this.#input.select();
  }

  cancel() {
    this.text = "";
    this.#onCancelled();
  }

  /** @param {string} text */
  paste(text) {
    this.#input.focus();
    // A space in place of a line break or a tab would be read as marking thousands.
    this.text = text.trim().split(BETWEEN_LINES_OR_CELLS).join("; ");
    this.#onChosen();
  }

  /** The player may go on to type another amount, which must not be joined to one that was not taken. */
  selectUnstaked() {
    if (document.activeElement === this.#input) this.#input.select();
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
