/** The page that a private link opens. It posts the token from after the `#`, and shows what the server says. */

import { find } from "../common/dom.js";

const form = find("#opening", HTMLFormElement);
const KEPT = "blackjack.link";

/** The token leaves the address bar and the history. This tab keeps it, for a reload or a change of language. */
function takeToken() {
  // Messengers often include the bracket or full stop that follows a link.
  const token = /^#([\w-]*)/.exec(location.hash)?.[1] ?? "";
  try {
    if (token) sessionStorage.setItem(KEPT, token);
    history.replaceState(null, "", location.pathname);
    return sessionStorage.getItem(KEPT) ?? "";
  } catch {
    return token;
  }
}

async function open() {
  const body = new FormData(form);
  body.set("token", takeToken());
  try {
    const answer = new DOMParser().parseFromString(await (await fetch(form.action, { method: "POST", body })).text(), "text/html");
    find("main", HTMLElement).replaceWith(find("main", HTMLElement, answer));
    document.title = answer.title;
    const heading = find("h1", HTMLElement);
    heading.tabIndex = -1;
    heading.focus();
  } catch {
    form.hidden = false;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  open();
});
// A second link pasted into this tab changes only what follows the `#`, which loads nothing by itself.
window.addEventListener("hashchange", () => location.reload());
open();
