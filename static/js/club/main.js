/** A club's pages. */

import { find } from "../common/dom.js";
import { goToFault } from "../common/forms.js";
import { reloadOnReturn } from "../common/freshness.js";
import { setUpLinkButtons } from "../common/link-card.js";
import { preferences, remember } from "../common/preferences.js";
import { localiseTimes } from "../history/times.js";
import { enhanceRulesForm } from "../rules/form.js";
import { setUpDialogFrames } from "../table/dialogs/dialogs.js";
import { setUpInvite } from "../table/dialogs/links.js";
import { keepUpToDate } from "./live.js";

localiseTimes(document);
setUpLinkButtons();
reloadOnReturn();

const name = document.querySelector("#name");
if (name instanceof HTMLInputElement && !name.value) {
  name.value = preferences.name || name.dataset.knownName || "";
  find("[name=face]", HTMLInputElement).value = preferences.face;
}

// A member who has just been given their place back is otherwise a stranger to this browser's name fields.
const own = document.querySelector("[data-own-name]");
if (own instanceof HTMLElement && !preferences.name) remember({ name: own.dataset.ownName, face: own.dataset.ownFace });

const rules = document.querySelector("#club-form");
if (rules instanceof HTMLFormElement) {
  enhanceRulesForm(rules);
  goToFault(rules);
}

const now = document.querySelector("#now");
if (now instanceof HTMLElement) {
  setUpInvite();
  setUpDialogFrames();
  keepUpToDate(now.dataset.url ?? "");
}
