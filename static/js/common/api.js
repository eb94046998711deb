/** Asking the server over HTTP. */

import { find } from "./dom.js";
import { gettext } from "./i18n.js";
import { timeoutSignal } from "./timeout.js";

// Someone who has pressed a button is waiting. A read may be long, or need the coach to work something out.
const POST_WITHIN_MS = 8_000;
const READ_WITHIN_MS = 20_000;

/** @type {(url: string, options?: RequestInit) => Promise<Response>} Plain `fetch` waits for minutes on a stalled line. */
export function fetchOrGiveUp(url, options) {
  return fetch(url, { ...options, signal: timeoutSignal(options?.method === "POST" ? POST_WITHIN_MS : READ_WITHIN_MS) });
}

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
