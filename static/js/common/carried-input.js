/**
 * A page can change under someone who is still typing or tapping: a tournament starts, or the answer to Play again
 * arrives. So each page leaves a note of the input that was going on, and the next reads it.
 */

import { TAP_RUN_MS } from "./pauses.js";
import { keepInTab, keptInTab } from "./tab-storage.js";

/** @typedef {{kind: "tap", x: number, y: number} | {kind: "field", id: string} | {kind: "enter"}} Input */

const TEXT_FIELDS = "input:not(#amount, [type=checkbox], [type=radio]), textarea";
/** How long after each kind of input more of it is likely. Someone in the middle of a sentence may think for long. */
const GOES_ON_MS = { tap: TAP_RUN_MS, enter: TAP_RUN_MS, field: 60_000 };
const SLOWEST_LOAD_MS = 30_000;

/** @param {EventTarget | null} target The bet's amount does not count. */
export const isTextField = (target) => target instanceof Element && target.matches(TEXT_FIELDS);

export function carryInputToNextPage() {
  /** @type {{input: Input, until: number} | null} */
  let last = null;
  const note = (/** @type {Input | null} */ input) => (last = input && { input, until: Date.now() + GOES_ON_MS[input.kind] });
  // A click that comes from the keyboard has no count.
  document.addEventListener("click", ({ detail, clientX: x, clientY: y }) => detail && note({ kind: "tap", x, y }), { capture: true });
  /** @param {KeyboardEvent} event */
  const noteKey = ({ key, target }) => {
    const id = target instanceof Element ? target.id : "";
    // After Enter in the chat the cursor stays there, and another message may follow.
    if (key === "Enter") note(id === "chat-text" ? { kind: "field", id } : { kind: "enter" });
    else note(null);
  };
  /** @param {Event} event */
  const noteText = ({ target }) => target instanceof Element && isTextField(target) && note({ kind: "field", id: target.id });
  document.addEventListener("keydown", noteKey, { capture: true });
  document.addEventListener("input", noteText, { capture: true });
  window.addEventListener("pagehide", () => {
    keepInTab("input", last && Date.now() < last.until ? { ...last, until: Date.now() + SLOWEST_LOAD_MS } : null);
  });
}

/** @returns {Input | undefined} */
export function inputFromLastPage() {
  const last = keptInTab("input");
  return Date.now() < last?.until ? last.input : undefined;
}
