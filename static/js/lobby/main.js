/** The lobby. */

import { find, setText } from "../common/dom.js";
import { reloadOnReturn } from "../common/freshness.js";
import { gettext } from "../common/i18n.js";
import { preferences, remember } from "../common/preferences.js";
import { enhanceRulesForm, fillRules, readRules } from "../rules/form.js";
import { followLobby } from "./feed.js";
import { TableList } from "./table-list.js";

/** @typedef {import("./table-list.js").Summary} Summary */

const RESUBMIT_AFTER_MS = 5000;

/** @type {{own: Summary[], listed: Summary[]}} */
const served = JSON.parse(find("#lobby-data", HTMLScriptElement).text);
const listedTables = new TableList(find("#listed-tables", HTMLElement), { own: false });
const ownTables = served.own.length > 0 ? new TableList(find("#own-tables", HTMLElement), { own: true }) : null;
const status = find("#lobby-status", HTMLElement);
const createForm = find("#create-table", HTMLFormElement);
const playForm = find("#play-now", HTMLFormElement);

/** @param {Summary[]} listed */
function showTables(listed) {
  listedTables.show(listed);
  find("#listed", HTMLElement).hidden = listed.length === 0;
  served.own = served.own.map((own) => ({ ...own, ...listed.find((table) => table.code === own.code) }));
  ownTables?.show(served.own);
}

/** @param {boolean} live */
function showStatus(live) {
  status.dataset.live = String(live);
  setText(status, live ? gettext("Live") : gettext("Reconnecting…"));
}

/**
 * A second tap on a slow network must not make a second table.
 * @param {HTMLFormElement} form
 */
function submitOnce(form) {
  const button = find(".button--primary", HTMLButtonElement, form);
  const release = () => button.removeAttribute("aria-disabled");
  form.addEventListener("submit", (event) => {
    if (button.hasAttribute("aria-disabled")) {
      event.preventDefault();
      return;
    }
    button.setAttribute("aria-disabled", "true");
    setTimeout(release, RESUBMIT_AFTER_MS);
  });
}

function rememberHostingSettings() {
  const listed = find("[name=listed]", HTMLInputElement, createForm);
  if (preferences.hosting && !createForm.querySelector("#create-error")) {
    fillRules(createForm, preferences.hosting.rules);
    listed.checked = preferences.hosting.listed;
  }
  createForm.addEventListener("submit", () =>
    remember({ hosting: { rules: readRules(createForm), listed: listed.checked } }),
  );
}

reloadOnReturn();
showTables(served.listed);
followLobby(
  (listed) => {
    showTables(listed);
    showStatus(true);
  },
  () => showStatus(false),
);
enhanceRulesForm(createForm);
rememberHostingSettings();
submitOnce(createForm);
submitOnce(playForm);
find("[name=name]", HTMLInputElement, playForm).value = preferences.name;

const fault = createForm.querySelector("[aria-invalid]") ?? createForm.querySelector("#create-error");
if (fault instanceof HTMLElement) {
  fault.focus();
  fault.scrollIntoView({ block: "center" });
}
