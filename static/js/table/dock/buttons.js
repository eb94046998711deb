/** Buttons that are switched off without losing the keyboard's focus, which `disabled` would take away. */

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} allowed
 * @param {boolean} armed false just after a new question, when the button looks ready but ignores taps
 */
export function offer(button, allowed, armed) {
  button.classList.toggle("is-offered", allowed);
  button.setAttribute("aria-disabled", String(!(allowed && armed)));
}

/**
 * @param {HTMLButtonElement} button
 * @param {(event: MouseEvent) => void} handler
 */
export function onPress(button, handler) {
  button.addEventListener("click", (event) => {
    if (button.getAttribute("aria-disabled") !== "true") handler(event);
  });
}
