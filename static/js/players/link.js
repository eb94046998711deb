/** The page that a private link opens. It posts the token from after the `#`, and shows what the server says. */

import { fetchOrGiveUp } from "../common/api.js";
import { find } from "../common/dom.js";

const KEPT = "blackjack.link";

/**
 * The token leaves the address bar and the history. This tab keeps it, for a reload or a change of language.
 * @param {boolean} isInMessenger its own "Open in browser" passes on the address, so there the token stays in it
 */
function takeToken(isInMessenger) {
  // Messengers often include the bracket or full stop that follows a link.
  const token = /^#([\w-]*)/.exec(location.hash)?.[1] ?? "";
  try {
    if (token) sessionStorage.setItem(KEPT, token);
    if (!isInMessenger) history.replaceState(null, "", location.pathname);
    return sessionStorage.getItem(KEPT) ?? "";
  } catch {
    return token;
  }
}

/** @param {HTMLFormElement} form */
async function open(form) {
  const body = new FormData(form);
  body.set("token", takeToken("inMessenger" in form.dataset));
  try {
    const answer = new DOMParser().parseFromString(await (await fetchOrGiveUp(form.action, { method: "POST", body })).text(), "text/html");
    find("main", HTMLElement).replaceWith(find("main", HTMLElement, answer));
    document.title = answer.title;
    const heading = find("h1", HTMLElement);
    heading.tabIndex = -1;
    heading.focus();
  } catch {
    form.hidden = false;
  }
}

// A second link pasted into this tab changes only what follows the `#`, which loads nothing by itself. A reload
// would send a confirmed form again, so the address is changed instead.
window.addEventListener("hashchange", () => location.replace(`${location.pathname}${location.search ? "" : "?again"}${location.hash}`));

const opening = document.querySelector("#opening");
if (opening instanceof HTMLFormElement) {
  opening.addEventListener("submit", (event) => {
    event.preventDefault();
    open(opening);
  });
  open(opening);
}
