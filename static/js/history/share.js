/** The recap's share button: the device's own share sheet on a phone, or else a copied link. */

import { copyField, find } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

export function offerSharing() {
  const link = find("#share-link", HTMLInputElement);
  const status = find("#share-status", HTMLElement);

  async function share() {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      try {
        // eslint-disable-next-line support/scripts -- Checked above.
        return await navigator.share({ title: document.title, url: link.value });
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") return;
      }
    }
    link.hidden = false;
    status.textContent = (await copyField(link)) ? gettext("Link copied.") : gettext("Copy this link to share it.");
  }

  find("#share", HTMLButtonElement).addEventListener("click", share);
}
