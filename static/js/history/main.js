/** What every history page does: draws its cards, shows local times, and fills in as grading goes on. */

import { cardElement } from "../common/cards.js";
import { language } from "../common/i18n.js";
import { fillIn } from "./fill-in.js";
import { offerSharing } from "./share.js";

const localTime = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {ParentNode} root */
function decorate(root) {
  for (const row of root.querySelectorAll("[data-cards]")) {
    row.replaceChildren(...(row.getAttribute("data-cards") ?? "").split(" ").map(cardElement));
  }
  for (const time of root.querySelectorAll("time")) time.textContent = localTime.format(new Date(time.dateTime));
}

decorate(document);
if (document.querySelector("#share")) offerSharing();
void fillIn(decorate);
