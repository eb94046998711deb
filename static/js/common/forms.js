/** For forms that load another page. */

import { element } from "./dom.js";
import { gettext } from "./i18n.js";

// Longer than a slow answer takes. It only frees the form for someone who has stopped the page from loading.
const RESUBMIT_AFTER_MS = 30_000;

/**
 * A second tap on a slow network must not make a second table.
 * @param {HTMLFormElement} form
 */
export function submitOnce(form) {
  const buttons = [...form.querySelectorAll('button:not([type="button"])')];
  const waiting = element("p", { class: "toast", role: "status" }, gettext("Waiting for an answer…"));
  const free = () => {
    for (const button of buttons) button.removeAttribute("aria-disabled");
    waiting.remove();
  };
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return; // The page's own script has sent it.
    if (buttons.some((button) => button.hasAttribute("aria-disabled"))) {
      event.preventDefault();
      return document.body.append(waiting);
    }
    for (const button of buttons) button.setAttribute("aria-disabled", "true");
    setTimeout(free, RESUBMIT_AFTER_MS);
  });
  window.addEventListener("pageshow", ({ persisted }) => persisted && free());
}

/** @param {HTMLFormElement} form If the server refused it, the reason may be far down the page. */
export function goToFault(form) {
  const fault = form.querySelector("[aria-invalid]") ?? form.querySelector(".notice--error");
  if (!(fault instanceof HTMLElement)) return;
  fault.focus();
  fault.scrollIntoView({ block: "center" });
}
