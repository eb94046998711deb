/**
 * On a page that scrolls, a banner or a friend's cards would push the buttons from under a finger. So the page
 * scrolls by as much, and they stay where they are in the window.
 */

import { layout } from "../layout.js";
import { Signal } from "../signal.js";

/** @type {(button: Element) => string} Changes when the page is laid out anew, but not when it scrolls. */
const placeInPage = (button) =>
  [Math.round(button.getBoundingClientRect().top + scrollY), document.documentElement.scrollHeight].join();

/** @param {Element} button */
function isInSight(button) {
  const { top, bottom } = button.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export class SteadyButtons {
  /** @type {Signal<[]>} The page was only scrolled. */
  scrolled = new Signal();
  /** @type {Signal<[]>} Something grew or shrank. Near the top of the page, the buttons may have moved after all. */
  shifted = new Signal();
  /** @type {{button: Element, top: number, place: string} | null} */
  #held = null;
  #dock;

  /** @param {HTMLElement} dock */
  constructor(dock) {
    this.#dock = dock;
    // A page that gets shorter scrolls too.
    window.addEventListener("scroll", () => (this.hold() ? this.shifted : this.scrolled).emit());
    new ResizeObserver(() => {
      this.hold();
      if (layout.name === "scrolling") requestAnimationFrame(() => this.shifted.emit());
    }).observe(dock.parentElement ?? dock);
    // Someone who opens the chat, say, wants to see that and not the buttons.
    const letGo = (/** @type {Event} */ { target }) => target instanceof Node && !dock.contains(target) && (this.#held = null);
    document.addEventListener("click", letGo, { capture: true });
  }

  /** Puts the buttons back if the page has been laid out anew, and says whether it had. */
  hold() {
    const held = layout.name === "scrolling" ? this.#held : null;
    const hasShifted = held !== null && held.button.getClientRects().length > 0 && placeInPage(held.button) !== held.place;
    if (hasShifted) scrollBy(0, held.button.getBoundingClientRect().top - held.top);
    this.#remember();
    return hasShifted;
  }

  /** @param {Element | null} element */
  scrollTo(element) {
    element?.scrollIntoView();
    this.#remember();
  }

  #remember() {
    const button = layout.name === "scrolling" && [...this.#dock.querySelectorAll("[data-controls] button")].find(isInSight);
    this.#held = button ? { button, top: button.getBoundingClientRect().top, place: placeInPage(button) } : null;
  }
}
