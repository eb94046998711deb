/** A link with its QR code and a Copy button: an invitation, or a private link that the server makes on request. */

import { post } from "./api.js";
import { copyField, find, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{url: string, qr: string, expires_at: number | null}} Issued */

// A device link lasts this long. It is timed from its arrival, since this device's clock may be wrong.
const SHORTEST_LIFE_MS = 5 * 60_000;

/** @param {HTMLElement} card */
export function setUpCopying(card) {
  const outcome = find("[data-copied]", HTMLElement, card);
  find("[data-copy]", HTMLElement, card).addEventListener("click", async () => {
    const copied = await copyField(find("input", HTMLInputElement, card));
    setText(outcome, copied ? gettext("Link copied.") : gettext("The link is selected. Copy it by hand."));
  });
  card.closest("dialog")?.addEventListener("close", () => setText(outcome, ""));
}

/**
 * @param {HTMLElement} card made by partials/private_link.html
 * @param {(message: string) => void} showProblem
 * @returns {(url: string, options?: {next?: string, isBrief?: boolean}) => Promise<Issued | null>} asks for a new link
 */
export function privateLinkCard(card, showProblem) {
  let [expiry, isAsking] = [0, false];
  setUpCopying(card);
  return async (url, { next = "", isBrief = false } = {}) => {
    // Each new link replaces the last, so the answer to a double tap could show one that no longer works.
    if (isAsking) return null;
    [isAsking, card.hidden] = [true, true];
    clearTimeout(expiry);
    setText(find("[data-copied]", HTMLElement, card), "");
    /** @type {Issued | {message: string}} */
    const issued = await post(url, { next });
    isAsking = false;
    if ("message" in issued) {
      showProblem(issued.message);
      return null;
    }
    find("input", HTMLInputElement, card).value = issued.url;
    find("img", HTMLImageElement, card).src = issued.qr;
    card.hidden = false;
    const expire = () => {
      card.hidden = true;
      showProblem(gettext("This link has expired. Ask for a new one."));
    };
    if (isBrief) expiry = window.setTimeout(expire, SHORTEST_LIFE_MS);
    return issued;
  };
}

/** @param {ParentNode} root Each button with `data-link-url` fills the card that it names in `aria-controls`. */
export function setUpLinkButtons(root) {
  for (const card of root.querySelectorAll("[data-private-link]")) {
    const problem = find(`#${card.id}-problem`, HTMLElement);
    const ask = privateLinkCard(/** @type {HTMLElement} */ (card), (message) => setText(problem, message));
    for (const button of root.querySelectorAll(`button[aria-controls="${card.id}"]`)) {
      button.addEventListener("click", async () => {
        setText(problem, "");
        if (!(await ask(button.getAttribute("data-link-url") ?? "", { isBrief: button.hasAttribute("data-brief") }))) return;
        find("[data-copy]", HTMLElement, card).focus();
        card.scrollIntoView({ block: "nearest" });
      });
    }
  }
}
