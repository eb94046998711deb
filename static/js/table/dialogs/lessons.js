/** Three practice hands for someone new to blackjack. The server supplies every position and its words. */

import { find, setText } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { HandsView } from "../hands-view.js";
import { play } from "../sounds.js";
import { closeDialogs, dialogNamed, openDialog } from "./dialogs.js";

/** @import { Hand } from "../protocol.js" */
/** @typedef {{lesson: number, dealer: Hand, hand: Hand, text: string, answer?: string, if_wrong?: string}} Step */

// A double tap must not skip a step before it has been read.
const READING_MS = 500;

/** @type {Step[]} */
const steps = JSON.parse(find("#lesson-steps", HTMLScriptElement).text);
const dialog = dialogNamed("lessons");
const text = find("#lesson-text", HTMLElement);
const next = find("#lesson-next", HTMLButtonElement);
const moves = [...dialog.querySelectorAll("button")].filter((button) => button.value);
const [dealer, learner] = [new HandsView(), new HandsView()];
let index = 0;

/** @param {number} wanted */
function show(wanted) {
  index = wanted;
  const step = steps[index];
  const title = gettext("Practice hand %(number)s of %(count)s");
  setText(find("h2", HTMLElement, dialog), interpolate(title, { number: step.lesson, count: steps.at(-1)?.lesson ?? 0 }));
  dealer.draw([step.dealer], null);
  learner.draw([step.hand], step.answer ? 0 : null);
  setText(text, step.text);
  for (const move of moves) move.hidden = !step.answer;
  next.hidden = Boolean(step.answer);
  setText(next, index === steps.length - 1 ? gettext("Back to the table") : gettext("Next hand"));
  if (!dialog.contains(document.activeElement) || !document.activeElement?.getClientRects().length) text.focus();
  dialog.classList.add("dialog--opening");
  setTimeout(() => dialog.classList.remove("dialog--opening"), READING_MS);
  play(step.hand.outcome === "win" ? "win" : "card");
}

find("#lesson-dealer", HTMLElement).append(dealer.root);
find("#lesson-hand", HTMLElement).append(learner.root);
for (const move of moves) {
  move.addEventListener("click", () => {
    if (move.value === steps[index].answer) show(index + 1);
    else setText(text, steps[index].if_wrong ?? "");
  });
}
next.addEventListener("click", () => (index === steps.length - 1 ? closeDialogs() : show(index + 1)));

export function startLessons() {
  openDialog("lessons");
  show(0);
  text.focus();
}
