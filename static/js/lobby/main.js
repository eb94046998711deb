/** The lobby. */

import { fetchOrGiveUp } from "../common/api.js";
import { find, setText } from "../common/dom.js";
import { goToFault } from "../common/forms.js";
import { reloadOnReturn } from "../common/freshness.js";
import { gettext } from "../common/i18n.js";
import { preferences, remember } from "../common/preferences.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { shieldWhatMoves } from "../common/tap-shield.js";
import { enhanceRulesForm, fillRules, readRules } from "../rules/form.js";
import { followLobby } from "./feed.js";
import { TableList } from "./table-list.js";
import { tournamentItem } from "./tournament-list.js";

/** @typedef {import("./table-list.js").Summary} Summary */

const RELOAD_OWN_MS = 30_000;

/** @type {{own: Summary[], listed: Summary[], tournaments: import("./tournament-list.js").Summary[]}} */
const served = JSON.parse(find("#lobby-data", HTMLScriptElement).text);
const listedTables = new TableList(find("#listed-tables", HTMLElement), { own: false });
const ownTables = new TableList(find("#own-tables", HTMLElement), { own: true });
const status = find("#lobby-status", HTMLElement);
const createForm = find("#create-table", HTMLFormElement);

const hasEveningInPlay = () => served.own.some(({ closed }) => !closed) || served.tournaments.some(({ phase }) => phase !== "finished");

/** @param {Summary[]} listed */
function showTables(listed) {
  const isListed = (/** @type {Summary[]} */ tables, /** @type {string} */ code) => tables.some((table) => table.code === code);
  if (served.own.some(({ code }) => isListed(served.listed, code) && !isListed(listed, code))) reloadOwn();
  served.listed = listed;
  listedTables.show(listed);
  find("#listed", HTMLElement).hidden = listed.length === 0;
  find(".lobby", HTMLElement).classList.toggle("lobby--listed", listed.length > 0);
  served.own = served.own.map((own) => ({ ...own, ...listed.find((table) => table.code === own.code) }));
  ownTables.show(served.own);
}

function showOwn() {
  const { own, tournaments } = served;
  ownTables.show(own);
  find("#own-tables", HTMLElement).hidden = own.length === 0;
  const list = find("#own-tournaments", HTMLElement);
  list.replaceChildren(...tournaments.map(tournamentItem));
  list.hidden = tournaments.length === 0;
  const hasAny = own.length + tournaments.length > 0;
  find("#own", HTMLElement).hidden = !hasAny;
  if (hasAny) find(".lobby", HTMLElement).classList.add("lobby--own");
}

/** @param {HTMLElement} fresh */
function showClubs(fresh) {
  const shown = find("#clubs", HTMLElement);
  if (shown.isEqualNode(fresh)) return;
  shieldWhatMoves(() => {
    shown.replaceWith(fresh);
    if (!fresh.hidden) find(".lobby", HTMLElement).classList.add("lobby--own");
  });
}

/** The socket says nothing of clubs or private tables, nor what became of a table that has left its list. */
async function reloadOwn() {
  if (document.hidden) return;
  const html = await fetchOrGiveUp("/").then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.querySelector("#lobby-data");
  if (!fresh) return;
  showClubs(find("#clubs", HTMLElement, page));
  const { own, tournaments } = JSON.parse(fresh.textContent ?? "");
  // Drawing the same again would take the focus from a link.
  if (JSON.stringify([own, tournaments]) === JSON.stringify([served.own, served.tournaments])) return;
  Object.assign(served, { own, tournaments });
  shieldWhatMoves(showOwn);
}

/** @param {boolean} live */
function showStatus(live) {
  status.dataset.live = String(live);
  setText(status, live ? gettext("Live") : gettext("Reconnecting…"));
}

function rememberHostingSettings() {
  const listed = find("[name=listed]", HTMLInputElement, createForm);
  // Settings that were refused are no good for the next visit.
  if (createForm.querySelector("#create-error")) remember({ hosting: keptInTab("hosting-before") });
  else if (preferences.hosting) {
    fillRules(createForm, preferences.hosting.rules);
    listed.checked = preferences.hosting.listed;
  }
  createForm.addEventListener("submit", () => {
    keepInTab("hosting-before", preferences.hosting);
    remember({ hosting: { rules: readRules(createForm), listed: listed.checked } });
  });
}

reloadOnReturn();
document.addEventListener("visibilitychange", reloadOwn);
window.addEventListener("focus", reloadOwn);
setInterval(() => hasEveningInPlay() && reloadOwn(), RELOAD_OWN_MS);
showOwn();
showTables(served.listed);
followLobby(
  (listed) => {
    shieldWhatMoves(() => showTables(listed));
    showStatus(true);
  },
  () => showStatus(false),
);
enhanceRulesForm(createForm);
rememberHostingSettings();
for (const form of ["#play-now", "#host-tournament"].map((id) => find(id, HTMLFormElement))) {
  find("[name=name]", HTMLInputElement, form).value = preferences.name;
  find("[name=face]", HTMLInputElement, form).value = preferences.face;
}

goToFault(createForm);
