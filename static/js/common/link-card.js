/** A link with its QR code and a Copy button: an invitation, or a private link that the server makes on request. */

import { ask, post } from "./api.js";
import { copyField, find, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{url: string, qr: string, expires_at: number | null}} Issued */

// A device link lasts this long. It is timed from its arrival, since this device's clock may be wrong.
const SHORTEST_LIFE_MS = 5 * 60_000;
const CHECK_USE_MS = 3_000;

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
 * Withdraws a device link when it is used or expires.
 * @param {string} url where it was asked for, which also says whether it has been used
 * @param {HTMLElement} shown what shows the link, and is then hidden
 * @param {{onUsed: () => void, onExpired: (message: string) => void}} handlers
 * @returns {() => void} withdraws it at once
 */
export function watchDeviceLink(url, shown, { onUsed, onExpired }) {
  let isOver = false;
  const withdraw = () => {
    isOver = shown.hidden = true;
    clearTimeout(expiry);
    clearInterval(useCheck);
  };
  const expiry = window.setTimeout(() => {
    withdraw();
    onExpired(gettext("This link has expired. Ask for a new one."));
  }, SHORTEST_LIFE_MS);
  const useCheck = window.setInterval(async () => {
    if (document.hidden || !shown.getClientRects().length) return;
    /** @type {{used: boolean} | {message: string}} */
    const answer = await ask(url);
    if (isOver || !("used" in answer && answer.used)) return;
    withdraw();
    onUsed();
  }, CHECK_USE_MS);
  return withdraw;
}

/**
 * @param {HTMLElement} card made by partials/private_link.html
 * @param {(message: string) => void} showProblem
 * @param {() => void} onUsed another browser has used the device link on show
 * @returns {(url: string, options?: {next?: string, isBrief?: boolean}) => Promise<Issued | null>} asks for a new link
 */
export function privateLinkCard(card, showProblem, onUsed) {
  let isAsking = false;
  let withdraw = () => {};
  setUpCopying(card);
  return async (url, { next = "", isBrief = false } = {}) => {
    // Each new link replaces the last, so the answer to a double tap could show one that no longer works.
    if (isAsking) return null;
    isAsking = card.hidden = true;
    withdraw();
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
    if (isBrief) withdraw = watchDeviceLink(url, card, { onUsed, onExpired: showProblem });
    return issued;
  };
}

/**
 * Each button with `data-link-url` fills the card that it names in `aria-controls`. One with `data-replaces` ends
 * an earlier link. It becomes such a button once it has made one, and takes its `data-replacing-label`.
 * @param {() => void} [onUsed] as for `privateLinkCard`
 */
export function setUpLinkButtons(onUsed = () => {}) {
  for (const button of [...document.querySelectorAll("button")].filter(({ dataset }) => dataset.linkUrl)) {
    const card = find(`#${button.getAttribute("aria-controls")}`, HTMLElement);
    const [problem, { dataset }] = [find(`#${card.id}-problem`, HTMLElement), button];
    const isBrief = "brief" in dataset;
    // The server may have made the new link, although its answer was lost.
    const doubt = () => ("replaces" in dataset && !isBrief ? gettext("The last link may no longer work, so make a new one.") : "");
    const askForLink = privateLinkCard(card, (message) => setText(problem, `${message} ${doubt()}`.trim()), onUsed);
    button.addEventListener("click", async () => {
      setText(problem, "");
      if (!(await askForLink(dataset.linkUrl ?? "", { isBrief }))) return;
      dataset.replaces = "";
      if (dataset.replacingLabel) setText(button, dataset.replacingLabel);
      find("[data-copy]", HTMLElement, card).focus();
      card.scrollIntoView({ block: "nearest" });
    });
  }
}
