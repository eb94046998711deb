/** Keeps a club's page up to date: what is being played, and the rest whenever the club has changed. */

import { fetchOrGiveUp } from "../common/api.js";
import { find } from "../common/dom.js";
import { raiseShield } from "../common/tap-shield.js";
import { swapIn } from "../history/await-grades.js";
import { localiseTimes } from "../history/times.js";

const POLL_MS = 3_000;

/** @param {string} url */
async function fetchPage(url) {
  const response = await fetchOrGiveUp(url);
  // The link has been replaced, or the club deleted.
  if (response.status === 404) location.reload();
  if (!response.ok) throw new Error(`${response.status} from ${url}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Document} page */
const stampOf = (page) => find("[data-stamp]", HTMLElement, page).dataset.stamp;

const evenings = () => [...document.querySelectorAll("#now a")].map((link) => link.getAttribute("href"));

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
        const [was, now] = [document, fresh].map((page) => find("main", HTMLElement, page).dataset);
        if (was.role !== now.role) return location.replace(`${location.pathname}?was=${was.role}`);
        if (was.code !== now.code) return location.reload();
        const before = evenings();
        swapIn(fresh, localiseTimes);
        // Another evening's Join may have come under a finger.
        if (before.some((href, index) => href !== evenings()[index])) raiseShield(find("#now", HTMLElement).getBoundingClientRect());
        find(".club__welcome", HTMLElement).className = find(".club__welcome", HTMLElement, fresh).className;
        document.title = fresh.title;
      }
    } catch {
      isStale = true;
    }
    find("#stale", HTMLElement).hidden = !isStale;
  }
}
