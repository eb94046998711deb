/** What all the dialogs share: opening, closing and showing a refusal. */

import { find, setText } from "../../common/dom.js";
import { onPress } from "../dock/buttons.js";
import { TAP_RUN_MS } from "../../common/pauses.js";
import { overlap } from "../dock/tap-guard.js";
import { aroundTap, raiseShield } from "../../common/tap-shield.js";

/** @import { Session } from "../session.js" */

// A new dialog ignores the pointer for this long, so that the second tap of a double tap presses nothing in it.
// After that, only the spot of the tap that opened it is shielded, until the taps there stop.
const OPENING_MS = 400;
const SHIFTED_MS = 1_500;
// A change this soon after the player did something in the dialog is one that they caused and expect.
const OWN_CHANGE_MS = 100;
const TALLEST_HEADER_SHARE = 0.4;

/** The `returnValue` of a dialog that the player closed with its "Back to play" button. */
export const CLOSED_TO_PLAY = "play";

/** @param {string} name */
export const dialogNamed = (name) => find(`#${name}-dialog`, HTMLDialogElement);

let dialogsOpened = 0;
/** @type {Map<HTMLDialogElement, number>} */
const shiftTimers = new Map();
/** @type {MouseEvent | undefined} */
let lastClick;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {HTMLDialogElement} dialog */
function shieldLastTap(dialog) {
  // A click that comes from the keyboard has no count, and no place.
  if (!lastClick?.detail) return;
  const leftMs = lastClick.timeStamp + TAP_RUN_MS - performance.now();
  if (leftMs > 0) raiseShield(aroundTap(lastClick.clientX, lastClick.clientY), dialog, leftMs);
}

/** @param {string} name */
export function openDialog(name) {
  closeDialogs();
  const dialog = dialogNamed(name);
  setText(find(".dialog__problem", HTMLElement, dialog), "");
  dialogsOpened += 1;
  dialog.showModal();
  // With large text, the button that gets the focus can lie below the words that should be read first.
  if (dialog.scrollTop) {
    find("[data-close]", HTMLElement, dialog).focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }
  dialog.classList.add("dialog--opening");
  setTimeout(() => {
    dialog.classList.remove("dialog--opening");
    shieldLastTap(dialog);
  }, OPENING_MS);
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
 * @param {boolean} [isForNow] it goes when the table moves on, like "only between rounds"
 * @returns {boolean} false if no dialog is open to show it
 */
export function showProblemInDialog(message, isForNow = true) {
  const problem = document.querySelector("dialog[open] .dialog__problem");
  if (!problem) return false;
  setText(problem, message);
  problem.toggleAttribute("data-for-now", isForNow);
  problem.scrollIntoView({ block: "nearest" });
  return true;
}

/**
 * Closes the dialog if the command is accepted. A refusal leaves it open, showing the reason. So does a slow
 * answer, if the player has opened a dialog since.
 * @param {Promise<{ok: boolean}>} answer
 */
export async function closeIfAccepted(answer) {
  const opened = dialogsOpened;
  if ((await answer).ok && opened === dialogsOpened) closeDialogs();
}

/**
 * For a button that is useful only now and then. It is shown if it could be used when the menu opened, and then
 * keeps its place, so that its neighbours do not move under a finger.
 * @param {string} name
 * @param {() => void} handler
 * @returns {(usable: boolean) => void}
 */
export function occasionalButton(name, handler) {
  const offer = commandButtons(name, handler);
  let shown = false;
  return (usable) => {
    if (!dialogNamed("menu").open) shown = usable;
    offer(shown, usable);
  };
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
  for (const button of buttons) onPress(button, handler);
  return (shown, enabled = true) => {
    for (const button of buttons) Object.assign(button, { hidden: !shown, disabled: !enabled });
  };
}

/** @param {string} text An open dialog covers the place where the page says that an answer is slow. */
export function showSendingInDialog(text) {
  for (const status of document.querySelectorAll(".dialog__sending"))
    setText(status, status.closest("dialog[open]:not(#confirm-dialog)") ? text : "");
}

/** @param {Session} session */
export function setUpDialogs(session) {
  session.changed.listen(({ sending }) => showSendingInDialog(sending));
  let circumstances = "";
  // By the newest frame, since the scene on show may reach the deal only after the refusal that the deal caused.
  session.connection.frameReceived.listen(({ phase, paused_by, host }) => {
    const now = JSON.stringify([phase === "betting", paused_by, host]);
    if (now !== circumstances) for (const problem of document.querySelectorAll(".dialog__problem[data-for-now]")) setText(problem, "");
    circumstances = now;
  });
  setUpDialogFrames();
}

/** @param {HTMLDialogElement} dialog */
export function ignorePointerBriefly(dialog) {
  dialog.classList.add("dialog--shifted");
  clearTimeout(shiftTimers.get(dialog));
  shiftTimers.set(dialog, window.setTimeout(() => dialog.classList.remove("dialog--shifted"), SHIFTED_MS));
}

/**
 * When the table changes what an open dialog offers, a button can slide under a finger that was on its way to
 * another. The dialog then ignores the pointer for a moment.
 * @param {HTMLDialogElement} dialog
 */
function guardAgainstShifts(dialog) {
  // Measuring makes the browser lay out the whole page, which is not worth it for a dialog that is closed.
  const controls = () => (dialog.open ? [...dialog.querySelectorAll("button:not(.dialog__turn), summary, a")] : []);
  const measure = () => new Map(controls().map((control) => [control, control.getBoundingClientRect()]));
  let boxes = measure();
  let touchedAt = 0;
  const noteOwnChange = () => {
    touchedAt = performance.now();
    boxes = measure();
  };
  for (const type of ["click", "change", "scroll", "toggle", "animationend"])
    dialog.addEventListener(type, noteOwnChange, { capture: true });

  new MutationObserver((changes) => {
    const before = boxes;
    boxes = measure();
    if (changes.some(({ target }) => target === dialog) || performance.now() - touchedAt < OWN_CHANGE_MS) return;
    const showsOrHides = (/** @type {MutationRecord} */ { target, attributeName, oldValue }) =>
      attributeName === "hidden" && target instanceof HTMLElement && target.hidden !== (oldValue !== null);
    if (!changes.some(showsOrHides)) return;
    const tookAnothersPlace = [...boxes].some(([control, box]) =>
      [...before].some(([other, was]) => other !== control && overlap(was, box)),
    );
    if (tookAnothersPlace) ignorePointerBriefly(dialog);
  }).observe(dialog, { subtree: true, attributeOldValue: true, attributeFilter: ["hidden", "open"] });
}

/** @param {HTMLDialogElement} dialog A header stays in sight as its dialog scrolls, unless it would leave too little room. */
function releaseTallHeader(dialog) {
  const header = find(".dialog__header", HTMLElement, dialog);
  const observer = new ResizeObserver(() =>
    header.classList.toggle("dialog__header--tall", header.offsetHeight > TALLEST_HEADER_SHARE * dialog.clientHeight),
  );
  for (const each of [dialog, header]) observer.observe(each);
}

export function setUpDialogFrames() {
  document.addEventListener("click", (event) => (lastClick = event), { capture: true });
  for (const dialog of document.querySelectorAll("dialog")) {
    guardAgainstShifts(dialog);
    releaseTallHeader(dialog);
    for (const button of dialog.querySelectorAll("[data-close]"))
      button.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const outside = x < left || x > right || y < top || y > bottom;
      // Close on the click and not on pointerdown, or the click would land on a button under the dialog.
      dialog.onclick = target === dialog && outside && !dialog.matches(".dialog--opening, .dialog--shifted") ? () => dialog.close() : null;
    });
  }
}
