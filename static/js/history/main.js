/** What every history page does: draws its cards, shows local times, and adds grades as they arrive. */

import { reloadOnReturn } from "../common/freshness.js";
import { cardElement } from "../common/cards.js";
import { language } from "../common/i18n.js";
import { awaitGrades } from "./await-grades.js";
import { offerSharing } from "./share.js";

/** @param {Date} time */
function localTime(time) {
  const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return time.toLocaleString(language, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** @param {ParentNode} root */
function decorate(root) {
  for (const row of root.querySelectorAll("[data-cards]")) {
    row.replaceChildren(...(row.getAttribute("data-cards") ?? "").split(" ").map(cardElement));
  }
  for (const time of root.querySelectorAll("time")) time.textContent = localTime(new Date(time.dateTime));
}

decorate(document);
if (document.querySelector("#share")) offerSharing();
void awaitGrades(decorate);
reloadOnReturn();
