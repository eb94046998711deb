/** The top of a tournament's page and of its TV view: what it is, who has entered, and what is happening. */

import { element, find, nameElement, setTabTitle, setText } from "../common/dom.js";
import { faceElement } from "../common/faces.js";
import { formatChips, gettext, interpolate, ngettext } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { connectionText } from "../table/connection-text.js";
import { whenOperatorAnnounces } from "../table/operator-notices.js";
import { noteOwnMove, tableAwaiting, takeOwnMove } from "./feed.js";
import { isInBreak } from "./standings.js";
import { nameIn, ordinal, stageTableTitle, tournamentTitle } from "./titles.js";

/** @import { Feed, View } from "./feed.js" */
/** @import { Entrant, Tournament } from "./protocol.js" */

/** @type {{seats: number, fewest: number, most: number}} */
export const LIMITS = JSON.parse(find("#limits", HTMLScriptElement).text);
const TICK_MS = 250;

/** @param {Tournament} tournament A bot gives way to a person, so bots do not count. */
export const isFull = ({ entrants }) => entrants.filter(({ bot }) => !bot).length >= LIMITS.most;

/** @param {Tournament} tournament */
function explanation({ rules, rounds, entrants }) {
  return [
    interpolate(gettext("Everyone gets %(stack)s chips. The most after %(rounds)s rounds wins."), { stack: formatChips(rules.starting_stack), rounds }),
    gettext("Bets stay sealed until the deal, and there are no top-ups."),
    entrants.length > LIMITS.seats
      ? gettext("Heats come first, and then everyone plays in a final.")
      : gettext("With more than seven, heats come first, and then everyone plays in a final."),
  ];
}

/** @param {Tournament} tournament */
function formatText({ phase, entrants, rounds, minutes, preset }) {
  const players = interpolate(ngettext("%(count)s player", "%(count)s players", entrants.length), { count: entrants.length });
  const length = interpolate(ngettext("About %(count)s minute", "About %(count)s minutes", minutes), { count: minutes });
  const game = preset ? interpolate(gettext("%(preset)s rules"), { preset: LABELS.presets[preset] }) : gettext("Custom rules");
  return phase === "gathering" ? `${game} · ${length}` : `${players} · ${interpolate(gettext("%(rounds)s rounds"), { rounds })}`;
}

/** @param {View} view */
function gatheringText({ tournament, hosting, own, player }) {
  const { host, connected, barred } = tournament;
  if (barred.some((person) => person.player === player)) return gettext("You are barred. You can still watch.");
  if (hosting) return own ? gettext("Send friends the link, and start when everyone is here.") : "";
  if (!own && isFull(tournament)) return gettext("The tournament is full. You can still watch.");
  if (!own) return "";
  if (!host || !connected.includes(host)) return gettext("You’re in. The host is not here; after two minutes, an entrant can start instead.");
  const name = nameIn(tournament, host);
  return name ? interpolate(gettext("You’re in. %(name)s starts when everyone is here."), { name }) : gettext("You’re in. The host starts when everyone is here.");
}

/** @param {View} view */
function runningText({ tournament, own, spectating }) {
  if (own?.removed) return gettext("You were removed from the tournament. You can still watch.");
  const ownFinal = isInBreak(tournament) && own?.final && stageTableTitle({ stage: "finals", number: own.final });
  const next = ownFinal ? interpolate(gettext("Next for you: %(table)s, with a fresh stack."), { table: ownFinal }) : "";
  if (tournament.paused_by === "operator") return `${gettext("The operator has paused the game.")} ${next}`.trim();
  if (tournament.resumes_at) return `${gettext("The clock was called, so the pause is about to end.")} ${next}`.trim();
  if (tournament.paused_by) return `${gettext("The host has paused the game.")} ${next}`.trim();
  if (tournament.delayed) return gettext("The next step is waiting for the server’s database. Nothing is lost, and it goes on by itself.");
  if (isInBreak(tournament)) return next || gettext("The heats are over. The finals are next.");
  const inHeats = tournament.phase === "heats";
  const stage = inHeats ? gettext("The heats are being played.") : gettext("The finals are being played.");
  if (!own) return spectating ? stage : `${stage} ${gettext("It began before you had entered, so you can only watch.")}`;
  if (own.out) return inHeats ? gettext("You are out of chips. You play again in the finals.") : gettext("You cannot cover the minimum bet, so you are out.");
  return inHeats ? gettext("Your heat is over. You play again in the finals.") : gettext("Your final is over. The podium comes next.");
}

/** @type {(place: number, wasRemoved: boolean) => string} */
function placeText(place, wasRemoved) {
  const template = wasRemoved ? gettext("You were removed from the tournament, and placed %(place)s.") : gettext("You came %(place)s.");
  return interpolate(template, { place: ordinal(place) });
}

/** @param {View} view */
function statusText(view) {
  const { tournament, own } = view;
  if (tournament.phase === "gathering") return gatheringText(view);
  if (tableAwaiting(view)) return gettext("Going to your table…");
  if (view.running) return runningText(view);
  if (tournament.phase === "finished") return own?.place ? placeText(own.place, own.removed) : "";
  if (tournament.cancelled_by === "expiry") return gettext("This tournament was left waiting too long, and is cancelled.");
  return tournament.cancelled_by === "operator" ? gettext("The operator cancelled this tournament.") : gettext("The host cancelled this tournament.");
}

/** @type {(entrant: Entrant, view: View) => HTMLElement} */
function entrantElement(entrant, { tournament, own }) {
  /** @type {[string, string, boolean][]} */
  const tags = [
    ["bot", gettext("Bot"), entrant.bot],
    ["host", gettext("Host"), entrant.player === tournament.host],
    ["away", gettext("Muted"), tournament.muted.includes(entrant.player)],
    ["offline", gettext("Offline"), !entrant.bot && !tournament.connected.includes(entrant.player)],
  ];
  const shown = tags.map(([kind, text, applies]) => applies && element("span", { class: `tag tag--${kind}` }, text));
  return element("li", { class: entrant === own && "is-own" }, faceElement(entrant.face), nameElement(entrant.name), ...shown);
}

/** @param {View} view */
function drawGathering(view) {
  const { entrants, phase } = view.tournament;
  for (const id of ["explanation", "scan", "gathered"]) find(`#${id}`, HTMLElement).hidden = phase !== "gathering";
  if (phase !== "gathering") return;
  find("#explanation", HTMLElement).replaceChildren(...explanation(view.tournament).map((line) => element("li", {}, line)));
  const arrivals = ngettext("%(count)s player has entered", "%(count)s players have entered", entrants.length);
  setText(find("#gathered-title", HTMLElement), entrants.length ? interpolate(arrivals, { count: entrants.length }) : gettext("Nobody has entered yet"));
  const list = find("#entrants", HTMLElement);
  list.classList.toggle("entrants--many", entrants.length >= 20);
  list.classList.toggle("entrants--crowd", entrants.length >= 30);
  list.replaceChildren(...entrants.map((entrant) => entrantElement(entrant, view)));
}

/** @param {Feed} feed */
export function setUpOverview(feed) {
  feed.connection.statusChanged.listen((status) => {
    const text = status === "gone" ? gettext("This tournament no longer exists.") : connectionText(status, false);
    setText(find("#connection-notice", HTMLElement), text);
    document.body.dataset.connection = status;
  });

  whenOperatorAnnounces(feed.connection, (text) => setText(find("#operator-notice", HTMLElement), text));

  feed.changed.listen((view) => {
    const { tournament } = view;
    const title = tournamentTitle(tournament.name, nameIn(tournament, tournament.owner));
    setText(find("#title", HTMLElement), title);
    setTabTitle(`${title} · ${gettext("Blackjack")}`);
    find("#tournament", HTMLElement).dataset.phase = tournament.phase;
    setText(find("#format", HTMLElement), formatText(tournament));
    const status = statusText(view);
    setText(find("#status", HTMLElement), status);
    find(".welcome__status", HTMLElement).classList.toggle("welcome__status--empty", status === "");
    drawGathering(view);
  });

  const countdown = find("#countdown", HTMLElement);
  setInterval(() => {
    const leftMs = (feed.view?.tournament.resumes_at ?? feed.view?.tournament.break_ends_at ?? 0) - feed.connection.now();
    countdown.hidden = leftMs <= 0 || document.body.dataset.connection !== "open";
    if (!countdown.hidden) setText(countdown, String(Math.ceil(leftMs / 1000)));
  }, TICK_MS);
}

/** @param {Feed} feed The server draws the podium, so a page that was opened before the end is loaded again. */
export function reloadForPodium(feed) {
  let hasPodium = document.querySelector("#podium") !== null;
  feed.changed.listen(({ tournament }) => {
    if (tournament.phase !== "finished" || hasPodium) return;
    hasPodium = true;
    noteOwnMove(location.pathname);
    location.reload();
  });
}

/**
 * Calls `follow` even if this page was offline, or on its way to the podium, when the host went. A page
 * that was opened afterwards stays.
 * @type {(feed: Feed, follow: (code: string) => void) => void}
 */
export function whenHostGoesToRematch(feed, follow) {
  let hadGone = !takeOwnMove();
  feed.changed.listen(({ tournament: { rematch, playing_again: hasGone } }) => {
    if (rematch && hasGone && !hadGone) follow(rematch);
    hadGone = hasGone;
  });
}
