/**
 * When a button goes away after it was tapped, the next tap on that spot would reach whatever lay under it, such
 * as an empty seat. So an invisible shield takes its place until the taps stop. The dock dims its own buttons
 * instead (see `TapGuard`).
 */

import { element } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { TAP_RUN_MS } from "./dock/tap-guard.js";

/** @import { Dock } from "./dock/dock.js" */

// A slow answer can be what takes the button away. After this long, the player has stopped tapping it.
const WATCH_MS = 10_000;

/** @type {(box: DOMRect, holder: HTMLElement, showNote?: (text: string) => void) => void} */
export function raiseShield({ left, top, width, height }, holder, showNote) {
  const shield = element("div", { class: "tap-shield" });
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  let timer = window.setTimeout(() => shield.remove(), TAP_RUN_MS);
  shield.addEventListener("click", () => {
    showNote?.(gettext("The buttons have changed. Wait a second, and tap again."));
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      shield.remove();
      showNote?.("");
    }, TAP_RUN_MS);
  });
  // The keyboard's focus stays where it is.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  holder.append(shield);
}

/** @param {Dock} dock */
export function setUpTapShield(dock) {
  let frame = 0;
  const watch = (/** @type {MouseEvent} */ { target, detail }) => {
    const button = detail && target instanceof Element && target.closest("button:not(#dock *)");
    if (!button) return;
    const [box, until] = [button.getBoundingClientRect(), performance.now() + WATCH_MS];
    const check = () => {
      if (!button.getClientRects().length) raiseShield(box, document.body, (text) => dock.showNote(text));
      else if (performance.now() < until) frame = requestAnimationFrame(check);
    };
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(check);
  };
  document.addEventListener("click", watch, { capture: true });
}
