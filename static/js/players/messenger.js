/** In a messenger's built-in browser: carry on in the real one, as the same player. */

import { post } from "../common/api.js";
import { copyField, find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { watchDeviceLink } from "../common/link-card.js";

const DISMISSED = "blackjack.messenger";
const offer = find("#messenger", HTMLElement);
const field = find(".input", HTMLInputElement, offer);
const say = (/** @type {string} */ text) => setText(find("p", HTMLElement, offer), text);

/** @type {Record<string, (url: string) => string>} The apps that have a way to open an address outside themselves. */
const WAYS_OUT = {
  KakaoTalk: (url) => `kakaotalk://web/openExternal?url=${encodeURIComponent(url)}`,
  LINE: (url) => url.replace("#", "?openExternalBrowser=1#"),
};

function wasDismissed() {
  try {
    return sessionStorage.getItem(DISMISSED) !== null;
  } catch {
    return false;
  }
}

offer.hidden = wasDismissed();
find("#messenger-stay", HTMLElement).addEventListener("click", () => {
  offer.hidden = true;
  try {
    sessionStorage.setItem(DISMISSED, "");
  } catch {
    // Storage is blocked, so the next page offers it again.
  }
});

let isAsking = false;
let withdraw = () => {};
find("#messenger-go", HTMLElement).addEventListener("click", async () => {
  if (isAsking) return;
  isAsking = true;
  withdraw();
  say(gettext("Waiting for an answer…"));
  const url = offer.dataset.url ?? "";
  /** @type {{url: string} | {message: string}} */
  const link = await post(url, { next: location.pathname });
  isAsking = false;
  if ("message" in link) return say(link.message);
  // The link is shown in every app, since the way out fails without a word if an app stops offering it.
  [field.value, field.hidden] = [link.url, false];
  withdraw = watchDeviceLink(url, field, { onUsed: () => say(gettext("The link was used. That browser is now you too.")), onExpired: say });
  const next = (await copyField(field)) ? gettext("Link copied. Paste it into your browser.") : gettext("Copy this link into your browser.");
  say(`${next} ${gettext("It works once, for five minutes. Send it to nobody.")}`);
  const wayOut = WAYS_OUT[offer.dataset.app ?? ""];
  if (wayOut) location.assign(wayOut(link.url));
});
