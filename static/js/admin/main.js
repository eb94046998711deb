/** Keeps the control room's figures fresh, and keeps a double click from acting twice. */

const REFRESH_MS = 2000;
// A big or struggling site is asked less often, so that watching it does not slow its games.
const REST_PER_WAIT = 30;
const LONGEST_REST_MS = 10_000;
const PATIENCE_MS = 15_000;

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} warning
 */
function keepFresh(region, warning) {
  let shown = "";

  async function refresh() {
    const response = await fetch(region.dataset.live ?? "", {
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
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
    const restMs = (performance.now() - askedAt) * REST_PER_WAIT;
    setTimeout(repeat, Math.min(Math.max(restMs, REFRESH_MS), LONGEST_REST_MS));
  }

  setTimeout(repeat, REFRESH_MS);
}

/**
 * Redrawing would swallow a click, or the text that is being selected.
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
    if (isSent) event.preventDefault();
    isSent = true;
  });
  window.addEventListener("pageshow", () => (isSent = false));
}

const region = document.querySelector("[data-live]");
const warning = document.querySelector("[data-stale]");
if (region instanceof HTMLElement && warning instanceof HTMLElement) keepFresh(region, warning);
document.querySelectorAll("form[data-once]").forEach(submitOnce);
// Django labels its search box with a picture alone.
document.querySelector("#searchbar")?.setAttribute("aria-label", "Search");
