/** A player's own page. */

import { fetchOrGiveUp } from "../common/api.js";
import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { setUpLinkButtons } from "../common/link-card.js";
import { forget } from "../common/preferences.js";
import { swapIn } from "../history/await-grades.js";
import { localiseTimes } from "../history/times.js";

/** The new browser joins the list of devices, and may bring tables of its own. */
async function showLinkedDevice() {
  setText(find("#device-linked", HTMLElement), gettext("The link was used. That browser is now you too."));
  const html = await fetchOrGiveUp(location.href).then((response) => response.text()).catch(() => "");
  swapIn(new DOMParser().parseFromString(html, "text/html"), localiseTimes);
}

const form = find("#profile-form", HTMLFormElement);
form.addEventListener("change", () => {
  find("#emblems", HTMLElement).className = `face-choices face--${new FormData(form).get("colour")}`;
});
setUpLinkButtons(showLinkedDevice);

if (document.querySelector("#deleted")) forget();
// The notice of what was just done would otherwise come back with a reload.
if (document.querySelector("#done")) history.replaceState(null, "", location.pathname);
