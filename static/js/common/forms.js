/** For forms that create something. */

const RESUBMIT_AFTER_MS = 5000;

/**
 * A second tap on a slow network must not make a second table.
 * @param {HTMLFormElement} form
 */
export function submitOnce(form) {
  const buttons = [...form.querySelectorAll('button:not([type="button"])')];
  form.addEventListener("submit", (event) => {
    if (buttons.some((button) => button.hasAttribute("aria-disabled"))) return event.preventDefault();
    for (const button of buttons) button.setAttribute("aria-disabled", "true");
    setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), RESUBMIT_AFTER_MS);
  });
}
