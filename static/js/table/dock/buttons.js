/**
 * The dock's buttons. Controls say which of them they offer, and `TapGuard` then decides which take a tap.
 * They are switched off with `aria-disabled`, because `disabled` would take the keyboard's focus away.
 */

const KEY_PRESSED = "keyshortcut";

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} allowed
 * @param {string} [meaning] what it does now, if that varies or if another button does the same
 */
export function offer(button, allowed, meaning) {
  button.classList.toggle("is-offered", allowed);
  if (meaning) button.dataset.meaning = meaning;
}

/**
 * @param {HTMLButtonElement} button
 * @param {() => void} handler
 */
export function onPress(button, handler) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || handler());
  button.addEventListener(KEY_PRESSED, handler);
}

/**
 * @param {Element} button
 * @param {{isMeant?: boolean}} [options] the caller knows that the key is for this very hand, so no guard applies
 * @returns {boolean} false if the button is switched off
 */
export function pressByKey(button, { isMeant = false } = {}) {
  const isOn = button.matches(isMeant ? ".is-offered" : ".takes-keys") && !button.closest("[hidden]");
  if (isOn) button.dispatchEvent(new Event(KEY_PRESSED));
  return isOn;
}
