/** What every history page does: draws its cards, shows local times, and adds grades as they arrive. */

import { reloadOnReturn } from "../common/freshness.js";
import { cardElement } from "../common/cards.js";
import { awaitGrades } from "./await-grades.js";
import { offerSharing } from "./share.js";
import { localiseTimes } from "./times.js";

/** @param {ParentNode} root */
function decorate(root) {
  for (const row of root.querySelectorAll("[data-cards]")) {
    row.replaceChildren(...(row.getAttribute("data-cards") ?? "").split(" ").map(cardElement));
  }
  localiseTimes(root);
}

decorate(document);
if (document.querySelector("#share")) offerSharing();
void awaitGrades(decorate);
reloadOnReturn();
