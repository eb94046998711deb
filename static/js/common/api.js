/** Asking the server to do something over HTTP. */

import { find } from "./dom.js";
import { gettext } from "./i18n.js";
import { timeoutSignal } from "./timeout.js";

const TIMEOUT_MS = 8_000;

/**
 * @template Answer
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<Answer | {message: string}>} the answer, or why there is none
 */
export async function post(url, body = {}) {
  const token = find('[name="csrfmiddlewaretoken"]', HTMLInputElement).value;
  try {
    const signal = timeoutSignal(TIMEOUT_MS);
    return await (await fetch(url, { method: "POST", headers: { "X-CSRFToken": token }, body: JSON.stringify(body), signal })).json();
  } catch {
    return { message: gettext("There is no connection. Try again in a moment.") };
  }
}
