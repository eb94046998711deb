/** Keeps a club's page up to date: what is being played, and the rest whenever the club has changed. */

import { find } from "../common/dom.js";
import { timeoutSignal } from "../common/timeout.js";
import { swapIn } from "../history/await-grades.js";
import { localiseTimes } from "../history/times.js";

const POLL_MS = 3_000;

/** @param {string} url */
async function fetchPage(url) {
  const response = await fetch(url, { signal: timeoutSignal(3 * POLL_MS) });
  // The link has been replaced, or the club deleted.
  if (response.status === 404) location.reload();
  if (!response.ok) throw new Error(`${response.status} from ${url}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Document} page */
const stampOf = (page) => find("[data-stamp]", HTMLElement, page).dataset.stamp;

/** @param {string} url of the part that says what is being played */
export async function keepUpToDate(url) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden) continue;
    let isStale = false;
    try {
      if (stampOf(await fetchPage(url)) !== stampOf(document)) {
        const fresh = await fetchPage(location.href);
        // Becoming a member or the owner, or a new link, changes more of the page than is swapped.
        if (find("main", HTMLElement, fresh).dataset.role !== find("main", HTMLElement).dataset.role) location.reload();
        swapIn(fresh, localiseTimes);
        find(".club__welcome", HTMLElement).className = find(".club__welcome", HTMLElement, fresh).className;
        document.title = fresh.title;
      }
    } catch {
      isStale = true;
    }
    find("#stale", HTMLElement).hidden = !isStale;
  }
}
