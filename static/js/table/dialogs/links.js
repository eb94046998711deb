/** The dialogs that give out a link: the invitation, and the link that moves a seat to another device. */

import { copyField, find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { post } from "../api.js";
import { commandButtons, showProblemInDialog, dialogNamed, openDialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/** @param {HTMLDialogElement} dialog */
function setUpCopying(dialog) {
  const outcome = find("[data-copied]", HTMLElement, dialog);
  find("[data-copy]", HTMLElement, dialog).addEventListener("click", async () => {
    const copied = await copyField(find("input", HTMLInputElement, dialog));
    setText(outcome, copied ? gettext("Link copied.") : gettext("The link is selected. Copy it by hand."));
  });
  dialog.addEventListener("close", () => setText(outcome, ""));
}

export function setUpInvite() {
  const dialog = dialogNamed("invite");
  setUpCopying(dialog);
  commandButtons("invite", () => openDialog("invite"));
  const { value: url } = find("input", HTMLInputElement, dialog);
  // `share` rejects when the player cancels it, which is not an error to show.
  commandButtons("share", () => navigator.share({ url }).catch(() => {}))("share" in navigator);
}

/** @param {Session} session */
export function setUpMove(session) {
  const dialog = dialogNamed("move");
  const link = find("#move-link", HTMLElement);
  let expiry = 0;
  setUpCopying(dialog);

  const offerMove = commandButtons("move", async () => {
    link.hidden = true;
    clearTimeout(expiry);
    openDialog("move");
    /** @type {{url: string, qr: string, expires_at: number} | {message: string}} */
    const move = await post(link.dataset.url ?? "");
    if ("message" in move) return void showProblemInDialog(move.message);
    find("input", HTMLInputElement, link).value = move.url;
    find("img", HTMLImageElement, link).src = move.qr;
    link.hidden = false;
    expiry = window.setTimeout(() => {
      link.hidden = true;
      if (dialog.open) showProblemInDialog(gettext("This link has expired. Ask for a new one from the menu."));
    }, move.expires_at - session.connection.now());
  });

  session.changed.listen(({ scene, mine, hosting }) => {
    const movable = !scene.closed && (mine.length > 0 || hosting);
    offerMove(movable);
    if (!movable) dialog.close();
  });
}
