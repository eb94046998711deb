/** A player's own page. */

import { find } from "../common/dom.js";
import { setUpLinkButtons } from "../common/link-card.js";
import { forget } from "../common/preferences.js";

const form = find("#profile-form", HTMLFormElement);
form.addEventListener("change", () => {
  find("#emblems", HTMLElement).className = `face-choices face--${new FormData(form).get("colour")}`;
});
setUpLinkButtons(() => location.replace("?linked"));

if (document.querySelector("#deleted")) forget();
// The notice of what was just done would otherwise come back with a reload.
if (document.querySelector("#done")) history.replaceState(null, "", location.pathname);
