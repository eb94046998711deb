/** The list of retired shoes: checks each seed against its commitment, and shows a shoe's order when opened. */

import { ask } from "../common/api.js";
import { find } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { loadObservations } from "../fairness/storage.js";
import { SCHEME, Shuffle } from "../fairness/shuffle.js";
import { showOrder } from "./shoe-order.js";

/** @type {(shoe: HTMLElement, shuffle: Shuffle) => Promise<void>} If the rounds cannot be had, the cards are shown without them. */
async function showWithRounds(shoe, shuffle) {
  const answer = await ask(shoe.dataset.roundsUrl ?? "");
  showOrder(find(".shoe-order", HTMLElement, shoe), shuffle, answer.rounds, shoe.dataset.replaysUrl);
}

const mismatchNotice = find("#caught", HTMLElement);
const { verdict } = loadObservations(mismatchNotice.dataset.code ?? "");
const failed = verdict?.status === "mismatch" ? verdict.commitment : null;
mismatchNotice.hidden = !failed;
find("code", HTMLElement, mismatchNotice).textContent = failed;

for (const shoe of document.querySelectorAll("details")) {
  const { scheme, commitment = "", seed, decks, entropy = "" } = shoe.dataset;
  if (!seed || Number(scheme) !== SCHEME) continue;
  const shuffle = new Shuffle({ scheme: SCHEME, commitment, seed, decks: Number(decks), entropy: entropy.split(",") });
  const matches = shuffle.matchesCommitment(commitment) && commitment !== failed;
  const status = find(".shoe__status", HTMLElement, shoe);
  status.textContent = matches ? gettext("Seed fits") : gettext("Shuffle mismatch");
  status.classList.add(matches ? "badge--win" : "badge--loss");
  if (shuffle.matchesCommitment(commitment)) {
    shoe.addEventListener("toggle", () => showWithRounds(shoe, shuffle), { once: true });
  }
}
