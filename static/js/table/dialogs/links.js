/** The dialogs that give out a link: the invitation, and the link for playing on another device. */

import { find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { privateLinkCard, setUpCopying } from "../../common/link-card.js";
import { commandButtons, showProblemInDialog, dialogNamed, openDialog } from "./dialogs.js";

export function setUpInvite() {
  const dialog = dialogNamed("invite");
  setUpCopying(dialog);
  commandButtons("invite", () => {
    // A picture that failed to load while the line was down is not asked for again by itself.
    for (const picture of dialog.querySelectorAll("img")) if (picture.complete && !picture.naturalWidth) picture.setAttribute("src", picture.src);
    openDialog("invite");
  });
  const { value: url } = find("input", HTMLInputElement, dialog);
  // `share` rejects when the player cancels it, which is not an error to show.
  // eslint-disable-next-line support/scripts -- The button is offered only where it works.
  commandButtons("share", () => navigator.share({ url }).catch(() => {}))("share" in navigator);
}

export function setUpAnotherDevice() {
  const dialog = dialogNamed("device");
  const used = find("#device-linked", HTMLElement);
  const ask = privateLinkCard(
    find("#device-link", HTMLElement),
    (message) => dialog.open && showProblemInDialog(message),
    () => setText(used, gettext("The link was used. That browser is now you too.")),
  );
  commandButtons("device", () => {
    setText(used, "");
    openDialog("device");
    ask(dialog.dataset.url ?? "", { next: location.pathname, isBrief: true });
  });
}
