/** At a tournament's table: the round, where the player stands, and the standings of all the tables. */

import { find, setText } from "../common/dom.js";
import { formatChips, gettext, interpolate } from "../common/i18n.js";
import { drawStandings } from "./standings.js";
import { nameIn, ordinal, roundText, stageTableTitle, tournamentTitle } from "./titles.js";

/** @import { Session } from "../table/session.js" */
/** @import { Feed, View } from "./feed.js" */
/** @import { Entrant, StageTable } from "./protocol.js" */

/** @type {(own: Entrant, table: StageTable) => string} */
function gapText({ behind, out, final, rank }, { stage, played }) {
  if (out) return gettext("Out");
  if (!played || behind === null) return "";
  const chips = formatChips(Math.abs(behind));
  if (stage === "heats") {
    if (behind === 0) return final === 1 ? gettext("Just inside the final") : gettext("Level with the final");
    return interpolate(behind > 0 ? gettext("%(chips)s behind the final") : gettext("%(chips)s inside the final"), { chips });
  }
  if (behind === 0) return rank === 1 ? gettext("Ahead on a tie") : gettext("Level with the lead");
  return interpolate(behind > 0 ? gettext("%(chips)s behind the lead") : gettext("%(chips)s ahead"), { chips });
}

/** @type {(view: View, table: StageTable) => void} */
function drawPosition({ tournament, own }, table) {
  const title = stageTableTitle(table);
  setText(find("#table-name", HTMLElement), `${tournamentTitle(tournament.name, nameIn(tournament, tournament.owner))} · ${title}`);
  const isHere = own?.table === table.code;
  // In the finals, the places at the tables above come before those at this one.
  const above = tournament.tables.filter(({ stage, number }) => stage === "finals" && number < table.number);
  const placesAbove = tournament.entrants.filter((each) => above.some(({ code }) => code === each.table)).length;
  setText(find("#place", HTMLElement), isHere && own.rank && table.played ? ordinal(placesAbove + own.rank) : "");
  const gap = find("#gap", HTMLElement);
  const text = isHere ? gapText(own, table) : "";
  setText(gap, text || title);
  gap.classList.toggle("gap--title", !text);
}

/** @type {(session: Session, feed: Feed, options?: {withLinks: boolean}) => void} */
export function setUpPosition(session, feed, options) {
  /** @type {View | null} */
  let drawn = null;
  function draw() {
    const [view, shown] = [feed.view, session.view?.scene.tournament];
    const table = view?.tournament.tables.find(({ code }) => code === session.code);
    // The standings know a round's result while this page is still showing the dealer draw, so they wait for it.
    if (!view || !table || !shown || view === drawn || (drawn && table.played > shown.played)) return;
    drawn = view;
    drawPosition(view, table);
    drawStandings(view, { here: session.code, ...options });
  }

  feed.changed.listen(draw);
  session.changed.listen(({ scene: { tournament, rounds_left: left } }) => {
    if (!tournament) return;
    const round = find("#round", HTMLElement);
    const last = left === 1 ? gettext("Last round") : gettext("Finished");
    setText(round, left && left > 1 ? roundText(tournament.played, tournament.rounds) : last);
    round.classList.toggle("bar__round--ending", left === 1);
    draw();
  });
}
