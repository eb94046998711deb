/** The few things that the table page asks over HTTP and not over its socket. */

import { find } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

const TIMEOUT_MS = 8_000;

/**
 * @template Answer
 * @param {string} url
 * @returns {Promise<Answer | {message: string}>} the answer, or why there is none
 */
export async function post(url) {
  const token = find('[name="csrfmiddlewaretoken"]', HTMLInputElement).value;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    return await (await fetch(url, { method: "POST", headers: { "X-CSRFToken": token }, signal })).json();
  } catch {
    return { message: gettext("There is no connection. Try again in a moment.") };
  }
}
