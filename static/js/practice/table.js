/** A table of one's own: the usual table page, with the count on show or as a quiz, and hints that count. */

import { find, setText } from "../common/dom.js";
import { formatNet, gettext, interpolate } from "../common/i18n.js";
import { SLOW_ANSWER_MS } from "../common/pauses.js";
import { commandButtons, openDialog } from "../table/dialogs/dialogs.js";
import { dock, session } from "../table/main.js";
import { offerChoices, runAround } from "./choices.js";
import { load, save } from "./stored.js";

/** @import { Count } from "../table/protocol.js" */

const toggle = find("#show-count", HTMLButtonElement);
const quiz = find("#quiz-dialog", HTMLDialogElement);
const [choices, verdict] = [".exercise__choices", ".exercise__verdict"].map((part) => find(part, HTMLElement, quiz));
let isShown = load("show_count", false);
let countedVersion = 0;

/** @param {Count} count */
const countText = (count) =>
  interpolate(gettext("Running %(running)s · True %(true)s"), { running: formatNet(count.running_count), true: formatNet(count.true_count) });

/** @returns {Promise<Count | null>} It waits for the cards that it includes to be shown. */
async function askForCount() {
  const reply = await session.connection.send("count");
  if (!reply.ok) return null;
  await session.whenShown(reply.version ?? 0);
  return /** @type {Count} */ (/** @type {unknown} */ (reply));
}

async function drawCount() {
  toggle.setAttribute("aria-pressed", String(isShown));
  if (!isShown || quiz.open) return setText(toggle, gettext("Show the count"));
  if (session.view?.rules.penetration === 0 && session.view.scene.phase === "betting")
    return setText(toggle, gettext("Shuffled every round"));
  const version = session.view?.scene.version ?? 0;
  if (version === countedVersion) return;
  countedVersion = version;
  const count = await askForCount();
  if (isShown && !quiz.open) setText(toggle, count ? countText(count) : gettext("The count is not known"));
}

toggle.addEventListener("click", () => {
  [isShown, countedVersion] = [!isShown, 0];
  save("show_count", isShown);
  drawCount();
});
session.changed.listen(({ rules, scene }) => {
  const isOffered = rules.hints && !scene.closed;
  find("#count-bar", HTMLElement).hidden = !isOffered;
  find("#dock", HTMLElement).classList.toggle("dock--count", isOffered);
  if (rules.hints) drawCount();
});

async function fillQuiz() {
  choices.replaceChildren();
  setText(verdict, "");
  const slow = setTimeout(() => setText(verdict, gettext("Waiting for an answer…")), SLOW_ANSWER_MS);
  const count = await askForCount();
  clearTimeout(slow);
  if (choices.children.length) return; // It was asked for again meanwhile.
  if (!count) return setText(verdict, gettext("There is no connection. The choices appear when it is back."));
  setText(verdict, count.unseen === (session.view?.rules.decks ?? 0) * 52 ? gettext("The cards have just been shuffled.") : "");
  offerChoices(choices, runAround(count.running_count, 7), count.running_count, (isRight) =>
    setText(verdict, `${isRight ? gettext("Right.") : gettext("No.")} ${countText(count)}`),
  );
}

commandButtons("quiz", () => {
  openDialog("quiz");
  drawCount(); // Or the answer could be read behind the question.
  fillQuiz();
});

session.connection.statusChanged.listen((status) => {
  if (status !== "open") return;
  countedVersion = 0;
  if (quiz.open && !choices.children.length) fillQuiz();
});

quiz.addEventListener("close", () => {
  countedVersion = 0;
  drawCount();
});

const counting = find("#counting-hints", HTMLInputElement);
dock.coaching.isCounting = counting.checked = load("counting_hints", true);
counting.addEventListener("change", () => save("counting_hints", (dock.coaching.isCounting = counting.checked)));
