/** While rounds are still being graded, fetches the page again and replaces the parts that show grades. */

import { fetchOrGiveUp } from "../common/api.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 4000;
const BACKOFF = 1.4;

/** @param {(part: Element) => void} decorate */
export async function awaitGrades(decorate) {
  let wait = FIRST_WAIT_MS;
  while (document.querySelector("[data-grading]")) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    wait = Math.min(wait * BACKOFF, LONGEST_WAIT_MS);
    if (document.hidden) continue;
    const response = await fetchOrGiveUp(location.href).catch(() => null);
    if (response?.status === 404) return;
    const html = response?.ok && (await response.text().catch(() => ""));
    if (html) swapIn(new DOMParser().parseFromString(html, "text/html"), decorate);
  }
}

/** @type {(fresh: Document, decorate: (part: Element) => void) => void} */
export function swapIn(fresh, decorate) {
  for (const part of document.querySelectorAll("[data-fills-in]")) {
    const replacement = fresh.getElementById(part.id);
    if (!replacement) continue;
    const focused = controls(part).findIndex((control) => control === document.activeElement);
    part.replaceChildren(...replacement.childNodes);
    decorate(part);
    controls(part)[focused]?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("filled-in"));
}

/** @type {(part: Element) => HTMLElement[]} */
const controls = (part) => [.../** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("a, button"))];
