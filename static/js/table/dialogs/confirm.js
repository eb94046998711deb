/** The dialog that asks before something that cannot be undone. Its question stays true while it is open. */

import { find, setText } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { raiseShield } from "../../common/tap-shield.js";
import { closeIfAccepted, dialogNamed, ignorePointerBriefly, openDialog } from "./dialogs.js";

/** @typedef {{label: string, run: () => Promise<{ok: boolean}>}} Answer */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {Answer} yes
 * @property {Answer} [gentler] another way to do it, which is recommended
 * @property {string} [no] for where "Cancel" could be taken for yes
 */

let stopFollowing = () => {};

/** @type {(question: Question, sent: Answer | null, choose: (answer: Answer) => void) => void} */
function draw({ title, text, yes, gentler, no = gettext("Cancel") }, sent, choose) {
  setText(find("#confirm-title", HTMLElement), title);
  setText(find("#confirm-text", HTMLElement), sent ? interpolate(gettext("Sending “%(command)s”…"), { command: sent.label }) : text);
  const refusal = find("#confirm-no", HTMLButtonElement);
  setText(refusal, no);
  refusal.disabled = Boolean(sent); // It is too late to cancel.
  for (const [id, answer] of Object.entries({ confirm: yes, "confirm-gentler": gentler })) {
    const button = find(`#${id}`, HTMLButtonElement);
    setText(button, answer?.label ?? "");
    Object.assign(button, { hidden: !answer, disabled: Boolean(sent) && sent !== answer });
    button.onclick = () => answer && choose(answer);
  }
}

/** @param {HTMLDialogElement} dialog It stays if it shows a refusal, which would otherwise go unread. */
function withdraw(dialog) {
  if (find(".dialog__problem", HTMLElement, dialog).textContent) return;
  raiseShield(dialog.getBoundingClientRect());
  dialog.close();
}

/**
 * @template View
 * @param {{view: View | null, changed: import("../signal.js").Signal<[View]>}} source a table's session or a tournament's feed
 * @param {(view: View) => Question | false} questionFor called again whenever the view changes. False withdraws the question.
 */
export function askToConfirm(source, questionFor) {
  const first = source.view && questionFor(source.view);
  if (!first) return;
  const dialog = dialogNamed("confirm");
  let [question, isSending, isLatest] = [first, false, true];

  /** @param {Answer} answer */
  async function choose(answer) {
    isSending = true;
    draw(question, answer, choose);
    await closeIfAccepted(answer.run());
    isSending = false;
    if (!isLatest) return;
    if (source.view && dialog.open) question = questionFor(source.view) || question;
    draw(question, null, choose);
  }

  stopFollowing();
  const stopListening = source.changed.listen((view) => {
    if (isSending || !dialog.open) return;
    const [before, now] = [question, questionFor(view)];
    if (!now) return withdraw(dialog);
    question = now;
    draw(question, null, choose);
    // A finger may be on its way to answer the old question.
    if (question.title !== before.title || question.text !== before.text) ignorePointerBriefly(dialog);
  });
  stopFollowing = () => {
    isLatest = false;
    stopListening();
  };
  draw(question, null, choose);
  openDialog("confirm");
}
