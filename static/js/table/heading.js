/** The table's title in the bar, and under it the round and the player's place. */

import { find, setText } from "../common/dom.js";
import { gettext, interpolate, ngettext } from "../common/i18n.js";
import { tableTitle } from "../common/table-title.js";
import { handsPlayed, placeOf } from "./places.js";

/** @import { Session, View } from "./session.js" */

/** @param {View} view */
export function titleOf({ scene }) {
  if (scene.tournament) return find("#table-name", HTMLElement).textContent ?? "";
  return tableTitle(scene.name, scene.owner_name);
}

/** @param {View} view */
function roundText({ scene }) {
  const left = scene.rounds_left;
  if (scene.closed || left === 0 || scene.opening === "gathering") return "";
  if (left === null) return interpolate(gettext("Round %(round)s"), { round: scene.round });
  if (left === 1) return gettext("Last round");
  return interpolate(ngettext("%(count)s round left", "%(count)s rounds left", left), { count: left });
}

/** @param {View} view */
function placeText({ scene, focus }) {
  const players = scene.standings.players.filter(handsPlayed);
  const own = players.find(({ player, name }) => player === focus?.player && name === focus.name);
  if (!own || players.length < 2 || players.every(({ net }) => net === 0)) return "";
  return interpolate(gettext("#%(place)s of %(count)s"), { place: placeOf(own.net, players), count: players.length });
}

/** @param {Session} session */
export function setUpHeading(session) {
  const round = find("#round", HTMLElement);
  session.changed.listen((view) => {
    if (view.scene.tournament) return; // tournament/position.js writes the heading there.
    setText(find("#table-name", HTMLElement), titleOf(view));
    setText(round, roundText(view));
    round.classList.toggle("bar__round--ending", view.scene.rounds_left !== null);
    setText(find("#place", HTMLElement), placeText(view));
  });
}
