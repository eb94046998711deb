/** A row of numbers to answer with. */

import { element } from "../common/dom.js";
import { formatNet } from "../common/i18n.js";
import { ARMING_MS } from "../common/pauses.js";

/**
 * A run of `count` whole numbers that has `answer` at a random place in it.
 * @type {(answer: number, count: number) => number[]}
 */
export function runAround(answer, count) {
  const first = answer - Math.floor(Math.random() * count);
  return Array.from({ length: count }, (_, index) => first + index);
}

/**
 * The first choice counts, and marks the right one. The focus stays in the row from one question to the next.
 * @type {(row: HTMLElement, numbers: number[], answer: number, onChoice: (isRight: boolean) => void) => void}
 */
export function offerChoices(row, numbers, answer, onChoice) {
  const focused = [...row.children].findIndex((button) => button === document.activeElement);
  const buttons = numbers.map((number) => element("button", { class: "button", type: "button", "aria-disabled": "true" }, formatNet(number)));
  buttons.forEach((button, index) =>
    button.addEventListener("click", () => {
      if (button.hasAttribute("aria-disabled")) return;
      for (const each of buttons) each.setAttribute("aria-disabled", "true");
      buttons[numbers.indexOf(answer)].classList.add("is-right");
      button.classList.toggle("is-wrong", numbers[index] !== answer);
      onChoice(numbers[index] === answer);
    }),
  );
  row.replaceChildren(...buttons);
  setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), ARMING_MS);
  buttons[focused]?.focus({ preventScroll: true });
}
