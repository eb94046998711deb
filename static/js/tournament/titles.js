/** What a tournament, its tables and its places are called. */

import { markName } from "../common/dom.js";
import { gettext, interpolate, pgettext } from "../common/i18n.js";

/** @import { Tournament } from "./protocol.js" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {(name: string, ownerName: string | undefined) => string} The server's `Tournament.title` gives the same. */
export function tournamentTitle(name, ownerName) {
  if (name) return markName(name);
  return ownerName ? interpolate(gettext("%(name)s’s tournament"), { name: ownerName }) : gettext("Tournament");
}

/** @type {(tournament: Tournament, player: string | null) => string | undefined} */
export function nameIn({ entrants, guests }, player) {
  return [...entrants, ...guests].find((person) => person.player === player)?.name;
}

/** @param {{stage: string, number: number}} table The server's `labels.stage_table` gives the same. */
export function stageTableTitle({ stage, number }) {
  if (stage === "heats") return interpolate(gettext("Heat %(number)s"), { number });
  return number === 1 ? gettext("Final") : interpolate(gettext("Final %(letter)s"), { letter: "ABCDEFG"[number - 1] });
}

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const forms = {
    one: pgettext("place", "%(place)sst"),
    two: pgettext("place", "%(place)snd"),
    few: pgettext("place", "%(place)srd"),
    other: pgettext("place", "%(place)sth"),
  };
  return interpolate(forms[ORDINALS.select(place)], { place });
}

/** @type {(played: number, rounds: number) => string} */
export function roundText(played, rounds) {
  return interpolate(gettext("Round %(round)s of %(rounds)s"), { round: Math.min(played + 1, rounds), rounds });
}
