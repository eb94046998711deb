/** What all the dialogs share: opening, closing, asking to confirm and showing a refusal. */

import { find, setText } from "../../common/dom.js";

/** The `returnValue` of a dialog that the player closed with its "Back to play" button. */
export const CLOSED_TO_PLAY = "play";

/** @param {string} name */
export const dialogNamed = (name) => find(`#${name}-dialog`, HTMLDialogElement);

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} name */
export function openDialog(name) {
  closeDialogs();
  const dialog = dialogNamed(name);
  setText(find(".dialog__problem", HTMLElement, dialog), "");
  dialog.showModal();
  return dialog;
}

/**
 * Returns a function that opens a dialog and fills its form with the given values. If the player last closed it
 * to play a turn, what they had typed is kept, unless the values have changed since.
 * @template Values
 * @param {string} name
 * @param {(values: Values) => void} fill
 * @returns {(values: Values) => void}
 */
export function formOpener(name, fill) {
  let filled = "";
  return (values) => {
    const dialog = openDialog(name);
    if (dialog.returnValue !== CLOSED_TO_PLAY || filled !== JSON.stringify(values)) fill(values);
    filled = JSON.stringify(values);
    dialog.returnValue = "";
  };
}

/**
 * @param {string} message
 * @returns {boolean} false if no dialog is open to show it
 */
export function showProblemInDialog(message) {
  const problem = document.querySelector("dialog[open] .dialog__problem");
  if (!problem) return false;
  setText(problem, message);
  problem.scrollIntoView({ block: "nearest" });
  return true;
}

/**
 * Closes the dialog if the command is accepted. A refusal leaves it open, showing the reason.
 * @param {Promise<{ok: boolean}>} answer
 */
export async function closeIfAccepted(answer) {
  if ((await answer).ok) closeDialogs();
}

/**
 * @param {{title: string, text: string, label: string}} question
 * @param {() => Promise<{ok: boolean}>} run
 */
export function confirmThen({ title, text, label }, run) {
  const dialog = dialogNamed("confirm");
  setText(find("h2", HTMLElement, dialog), title);
  setText(find("#confirm-text", HTMLElement), text);
  const button = find("#confirm", HTMLButtonElement);
  setText(button, label);
  button.onclick = () => closeIfAccepted(run());
  openDialog("confirm");
}

/**
 * Wires up every button with this `data-command`.
 * @param {string} name
 * @param {() => void} handler
 * @returns {(shown: boolean, enabled?: boolean) => void} shows or hides them
 */
export function commandButtons(name, handler) {
  const buttons = [...document.querySelectorAll("button")].filter(
    (button) => button.dataset.command === name,
  );
  for (const button of buttons) button.addEventListener("click", handler);
  return (shown, enabled = true) => {
    for (const button of buttons) Object.assign(button, { hidden: !shown, disabled: !enabled });
  };
}

export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    for (const button of dialog.querySelectorAll("[data-close]"))
      button.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const outside = x < left || x > right || y < top || y > bottom;
      // Close on the click and not on pointerdown, or the click would land on a button under the dialog.
      dialog.onclick = target === dialog && outside ? () => dialog.close() : null;
    });
  }
}
