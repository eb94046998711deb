/** Shows the times that the server wrote in the reader's own zone and language. */

import { language } from "../common/i18n.js";

/** @param {Date} time */
function localTime(time) {
  const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return time.toLocaleString(language, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** @param {ParentNode} root */
export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = localTime(new Date(time.dateTime));
}
