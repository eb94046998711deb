/** The field in which a bet's amount is typed or pasted. */

import { find } from "../../common/dom.js";

export class AmountField {
  #input = find("#amount", HTMLInputElement);
  #onChosen;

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

  /** @param {boolean} isInvalid */
  markInvalid(isInvalid) {
    if (isInvalid) this.#input.setAttribute("aria-invalid", "true");
    else this.#input.removeAttribute("aria-invalid");
  }

  /** A phone's keyboard would stay up over the cards. */
  hideKeyboard() {
    if (!this.isTyped && matchMedia("(pointer: coarse)").matches) this.#input.blur();
  }
}
