/** A tournament's page: the gathering, the standings for those who are not playing, and the podium. */

import { find, setText } from "../common/dom.js";
import { reloadOnReturn } from "../common/freshness.js";
import { gettext, interpolate } from "../common/i18n.js";
import { setUpDialogFrames, showProblemInDialog, showSendingInDialog } from "../table/dialogs/dialogs.js";
import { setUpInvite } from "../table/dialogs/links.js";
import { ChatBox } from "../table/panel/chat-box.js";
import { setUpTapShield } from "../common/tap-shield.js";
import { keepScreenAwake } from "../table/wake-lock.js";
import { Feed, goTo, tableAwaiting } from "./feed.js";
import { setUpGathering } from "./gathering.js";
import { setUpHosting, whenHostingChanges } from "./hosting.js";
import { takeLeftBehindWarning } from "./left-behind.js";
import { reloadForPodium, setUpOverview } from "./overview.js";
import { setUpRematch } from "./rematch.js";
import { drawStandings } from "./standings.js";
import { stageTableTitle } from "./titles.js";

/** @import { View } from "./feed.js" */

const feed = new Feed(find("#tournament", HTMLElement).dataset.code ?? "");
const chat = new ChatBox(feed.connection);
const problem = find("#problem", HTMLElement);

/** @param {View} view */
function drawWatchLink({ tournament, running }) {
  const link = find("#watch", HTMLAnchorElement);
  const table = running && tournament.tables.find(({ finished }) => !finished);
  link.hidden = !table;
  if (!table) return;
  link.href = `/t/${table.code}/`;
  setText(link, interpolate(gettext("Watch %(table)s"), { table: stageTableTitle(table) }));
}

/** @param {View} view */
function drawChat({ tournament: { entrants, guests, muted, barred }, player }) {
  const barredPlayers = barred.map((person) => person.player);
  let silenced = muted.includes(player) ? gettext("You are muted.") : "";
  if (barredPlayers.includes(player)) silenced = gettext("You are barred.");
  chat.update({ speakers: [...entrants, ...guests], muted: [...muted, ...barredPlayers], silenced });
}

/** A row with no buttons on show would still leave a gap. */
function drawButtonRows() {
  for (const row of document.querySelectorAll(".welcome__actions, #gathered .cluster"))
    row.toggleAttribute("hidden", !row.querySelector(":scope > :not([hidden])"));
  const more = find(".tournament__more", HTMLElement);
  more.classList.toggle("tournament__more--hosting", more.querySelector("button:not([hidden])") !== null);
}

let circumstances = "";
feed.changed.listen((view) => {
  const table = tableAwaiting(view);
  if (table) goTo(`/t/${table}/`);
  // A refusal stops being true when the player has entered, or the tournament has moved on.
  const now = JSON.stringify([view.tournament.phase, Boolean(view.own)]);
  if (now !== circumstances) setText(problem, "");
  circumstances = now;
  const leftBehind = table ? "" : takeLeftBehindWarning(view);
  if (leftBehind) setText(problem, leftBehind);
  drawStandings(view);
  drawWatchLink(view);
  document.querySelector("#back-to-club")?.toggleAttribute("hidden", view.tournament.phase !== "cancelled");
  drawChat(view);
});
feed.refused.listen((message) => {
  if (showProblemInDialog(message)) return;
  setText(problem, message);
  problem.scrollIntoView({ block: "nearest" });
});
feed.accepted.listen(() => setText(problem, ""));

setUpOverview(feed);
setUpGathering(feed);
setUpHosting(feed);
whenHostingChanges(feed, (text) => setText(find("#hosting-notice", HTMLElement), text));
setUpRematch(feed);
// After the listeners above, which show and hide the buttons.
feed.changed.listen(drawButtonRows);
setUpInvite();
setUpDialogFrames();
setUpTapShield(feed.changed);
feed.waiting.listen((isWaiting) => {
  const text = isWaiting ? gettext("Waiting for an answer…") : "";
  setText(find("#waiting", HTMLElement), text);
  showSendingInDialog(text);
});
reloadForPodium(feed);
reloadOnReturn();
keepScreenAwake(feed, ({ own, running, tournament }) => Boolean(own) && (running || tournament.phase === "gathering"));
feed.connection.start();
