/** A player's own page. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { setUpLinkButtons } from "../common/link-card.js";
import { forget } from "../common/preferences.js";

const form = find("#profile-form", HTMLFormElement);
form.addEventListener("change", () => {
  find("#emblems", HTMLElement).className = `face-choices face--${new FormData(form).get("colour")}`;
});
let hasUnsavedProfile = false;
form.addEventListener("input", () => (hasUnsavedProfile = true));
setUpLinkButtons(() => {
  // Loading the page again brings the list of devices up to date, but would lose these.
  if (hasUnsavedProfile || !find("#recovery-link", HTMLElement).hidden) setText(find("#device-linked", HTMLElement), gettext("The link was used. That browser is now you too."));
  else location.replace("?linked");
});

if (document.querySelector("#deleted")) forget();
// The notice of what was just done would otherwise come back with a reload.
if (document.querySelector("#done")) history.replaceState(null, "", location.pathname);
