/** Tells the stylesheets how large the felt is. Safari has container queries only from version 16. */

import { layout, remInPixels } from "./layout.js";

/** @param {HTMLElement} felt */
export function trackFeltSize(felt) {
  const measure = () => {
    const { width, height } = felt.getBoundingClientRect();
    if (!width) return;
    felt.style.setProperty("--measured-width", `${width}px`);
    felt.style.setProperty("--measured-height", `${height}px`);
    const rem = remInPixels();
    // When the page scrolls, the felt grows to hold what is on it, so it is never short of room.
    const room = layout.name === "scrolling" ? Infinity : height;
    felt.classList.toggle("felt--short", room < 33 * rem);
    felt.classList.toggle("felt--shorter", room < 31 * rem);
    felt.classList.toggle("felt--cramped", room < 28 * rem && width < 30 * rem);
    felt.classList.toggle("felt--one-hand", room < (layout.name === "sideways" ? 16 : 16.75) * rem);
  };
  new ResizeObserver(measure).observe(felt);
}
