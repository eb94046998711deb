/** The list of retired shoes: tries each seed against its commitment, and shows a shoe's order when opened. */

import { find } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { recall } from "../fairness/memory.js";
import { SCHEME, Shuffle } from "../fairness/shuffle.js";
import { showOrder } from "./shoe-order.js";

const caught = find("#caught", HTMLElement);
const { verdict } = recall(caught.dataset.code ?? "");
const failed = verdict?.status === "mismatch" ? verdict.commitment : null;
caught.hidden = !failed;
find("code", HTMLElement, caught).textContent = failed;

for (const shoe of document.querySelectorAll("details")) {
  const { scheme, commitment = "", seed, decks, entropy = "" } = shoe.dataset;
  if (!seed || Number(scheme) !== SCHEME) continue;
  const shuffle = new Shuffle({ scheme: SCHEME, commitment, seed, decks: Number(decks), entropy: entropy.split(",") });
  const sound = shuffle.honours(commitment) && commitment !== failed;
  const status = find(".shoe__status", HTMLElement, shoe);
  status.textContent = sound ? gettext("Seed fits") : gettext("Shuffle mismatch");
  status.classList.add(sound ? "badge--win" : "badge--loss");
  if (shuffle.honours(commitment)) {
    shoe.addEventListener("toggle", () => showOrder(find(".shoe-order", HTMLElement, shoe), shuffle), { once: true });
  }
}
