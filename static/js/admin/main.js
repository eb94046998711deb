/** Keeps the control room's figures fresh, and keeps a double click from acting twice. */

import { TAP_RUN_MS } from "../common/pauses.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { timeoutSignal } from "../common/timeout.js";

const REFRESH_MS = 2000;
// The pause between refreshes is this many times as long as the last one took, so that watching a big or
// overloaded site does not slow its games.
const PAUSE_PER_RESPONSE_TIME = 30;
const LONGEST_PAUSE_MS = 10_000;
const TIMEOUT_MS = 15_000;

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} warning
 */
function keepFresh(region, warning) {
  let shown = "";

  async function refresh() {
    const response = await fetch(region.dataset.live ?? "", {
      redirect: "error",
      signal: timeoutSignal(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (html !== shown && !isInUse(region)) {
      redraw(region, html);
      shown = html;
    }
  }

  async function repeat() {
    const askedAt = performance.now();
    if (!document.hidden) {
      warning.hidden = await refresh().then(
        () => true,
        () => false,
      );
    }
    const pauseMs = (performance.now() - askedAt) * PAUSE_PER_RESPONSE_TIME;
    setTimeout(repeat, Math.min(Math.max(pauseMs, REFRESH_MS), LONGEST_PAUSE_MS));
  }

  setTimeout(repeat, REFRESH_MS);
}

/**
 * Whether the operator is clicking or selecting text in the region. Redrawing it would interrupt either.
 * @param {HTMLElement} region
 */
function isInUse(region) {
  const selection = getSelection();
  return region.matches(":active") || (selection?.type === "Range" && region.contains(selection.anchorNode));
}

/**
 * @param {HTMLElement} region
 * @param {string} html
 */
function redraw(region, html) {
  const focused = region.contains(document.activeElement) ? destination(document.activeElement) : null;
  // eslint-disable-next-line no-restricted-properties -- our own template, which has escaped players' text
  region.innerHTML = html;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (region.querySelectorAll("a, button"));
  [...controls].find((control) => destination(control) === focused)?.focus({ preventScroll: true });
}

/** @param {Element | null} control */
function destination(control) {
  return (control?.getAttribute("href") ?? control?.getAttribute("formaction"))?.replace(/\?round=\d+$/, "");
}

/** @param {Element} form */
function submitOnce(form) {
  let isSent = false;
  form.addEventListener("submit", (event) => {
    // The page can load again between two clicks, with Pause where Resume was.
    if (isSent || Date.now() - keptInTab("submitted") < TAP_RUN_MS) event.preventDefault();
    else isSent = true;
    keepInTab("submitted", Date.now());
  });
  window.addEventListener("pageshow", () => (isSent = false));
}

const region = document.querySelector("[data-live]");
const warning = document.querySelector("[data-stale]");
if (region instanceof HTMLElement && warning instanceof HTMLElement) keepFresh(region, warning);
document.querySelectorAll("form[data-once], #table_form").forEach(submitOnce);
// Django labels its search box only with an icon, which screen readers cannot read.
document.querySelector("#searchbar")?.setAttribute("aria-label", "Search");
