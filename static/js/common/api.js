/** Asking the server over HTTP. */

import { find } from "./dom.js";
import { gettext } from "./i18n.js";
import { timeoutSignal } from "./timeout.js";

const TIMEOUT_MS = 8_000;

/** @type {(url: string, options?: RequestInit) => Promise<Response>} Plain `fetch` waits for minutes on a stalled line. */
export const fetchOrGiveUp = (url, options) => fetch(url, { ...options, signal: timeoutSignal(TIMEOUT_MS) });

/**
 * @template Answer
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Answer | {message: string}>} the answer, or why there is none
 */
export async function ask(url, options) {
  try {
    return await (await fetchOrGiveUp(url, options)).json();
  } catch {
    return { message: gettext("There is no connection. Try again in a moment.") };
  }
}

/** @type {<Answer>(url: string, body?: object) => Promise<Answer | {message: string}>} */
export function post(url, body = {}) {
  const token = find('[name="csrfmiddlewaretoken"]', HTMLInputElement).value;
  return ask(url, { method: "POST", headers: { "X-CSRFToken": token }, body: JSON.stringify(body) });
}
