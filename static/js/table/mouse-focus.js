/** A button that is clicked with a mouse leaves the keys as they were. If it took the focus, Enter would press it again and not bet. */

import { hasMouse } from "../common/dom.js";

/** @import { Dock } from "./dock/dock.js" */

/** @param {Dock} dock A touch screen is left alone: there a field must lose the focus, so that the keyboard goes away. */
export function keepFocusThroughClicks(dock) {
  document.addEventListener("mousedown", (event) => {
    const control = event.target instanceof Element && event.target.closest("button, a, summary");
    // A dialog has its own keys, and a click in the dock brings the focus there.
    if (control && !control.closest("dialog, #dock") && hasMouse()) event.preventDefault();
  });
  // A tab takes the focus when it is chosen, but only the chat's has a use for keys.
  document.addEventListener("click", ({ detail }) => {
    if (detail && hasMouse() && document.activeElement?.matches('#panel [role="tab"]:not(#chat-tab)')) dock.focus();
  });
}
