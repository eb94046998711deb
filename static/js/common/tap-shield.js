/**
 * When a button goes away after it was tapped, the next tap on that spot would reach whatever lay under it, such
 * as an empty seat. So an invisible shield takes its place until the taps stop. The dock dims its own buttons
 * instead (see `TapGuard`).
 */

import { inputFromLastPage } from "./carried-input.js";
import { element } from "./dom.js";
import { gettext } from "./i18n.js";
import { TAP_RUN_MS } from "./pauses.js";

// A slow answer can be what takes the button away. After this long, the player has stopped tapping it.
const WATCH_MS = 10_000;
const FINGER_PX = 56;

/** @type {(x: number, y: number) => DOMRect} Where more taps would land. */
export const aroundTap = (x, y) => new DOMRect(x - FINGER_PX / 2, y - FINGER_PX / 2, FINGER_PX, FINGER_PX);

/** @type {(box: DOMRect, holder?: HTMLElement, forMs?: number) => void} Over a dialog, its holder must be the dialog. */
export function raiseShield({ left, top, width, height }, holder = document.body, forMs = TAP_RUN_MS) {
  const shield = element("div", { class: "tap-shield" });
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  let timer = window.setTimeout(() => shield.remove(), forMs);
  shield.addEventListener("click", () => {
    shield.replaceChildren(element("p", { class: "toast", role: "status" }, gettext("Wait a second, and tap again.")));
    clearTimeout(timer);
    timer = window.setTimeout(() => shield.remove(), TAP_RUN_MS);
  });
  // The keyboard's focus stays where it is.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  holder.append(shield);
}

/** @param {() => void} change one that the player did not make, and that may move a control which they were about to tap */
export function shieldWhatMoves(change) {
  const controls = [...document.querySelectorAll("main :is(a, button, summary)")];
  const before = controls.map((control) => control.getBoundingClientRect());
  change();
  const after = controls.map((control) => control.getBoundingClientRect());
  before.forEach((was, index) => {
    const hasMoved = Math.abs(after[index].x - was.x) > was.width / 4 || Math.abs(after[index].y - was.y) > was.height / 4;
    if (was.width && hasMoved) raiseShield(was);
  });
}

/** @param {{listen: (listener: () => void) => unknown}} drawn the first time, taps from the page before may be going on */
export function setUpTapShield(drawn) {
  let carried = inputFromLastPage();
  drawn.listen(() => {
    if (carried?.kind === "tap") raiseShield(aroundTap(carried.x, carried.y));
    carried = undefined;
  });

  let stopWatching = () => {};
  const watch = (/** @type {MouseEvent} */ { target, detail }) => {
    const button = detail && target instanceof Element && target.closest("button:not(#dock *)");
    if (!button) return;
    stopWatching();
    const box = button.getBoundingClientRect();
    // Not in the next frame: on a busy device, another tap can come before that.
    const observer = new MutationObserver(() => {
      if (button.getClientRects().length) return;
      observer.disconnect();
      raiseShield(box);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open", "class"] });
    stopWatching = () => observer.disconnect();
    setTimeout(stopWatching, WATCH_MS);
  };
  document.addEventListener("click", watch, { capture: true });
}
