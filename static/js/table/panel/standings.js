/** The standings: the dealer's row first, then the players by net result, then those who have yet to play. */

import { element, find, nameElement } from "../../common/dom.js";
import { faceElement } from "../../common/faces.js";
import { formatNet, gettext } from "../../common/i18n.js";
import { handsPlayed } from "../places.js";

/** @import { Tally } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/** @type {(name: Node | string, tally: Tally, buyIns: string, kind: string) => HTMLElement} */
function row(name, { net, wins, pushes, losses }, buyIns, kind) {
  return element(
    "tr",
    { class: kind },
    element("th", { scope: "row" }, name),
    element("td", { class: "number", "data-sign": Math.sign(net) }, formatNet(net)),
    element("td", { class: "number" }, [wins, pushes, losses].join("–")),
    element("td", { class: "number" }, buyIns),
  );
}

/** @param {Session} session */
export function setUpStandings(session) {
  const body = find("#standings-rows", HTMLElement);
  let drawn = "";
  session.changed.listen(({ scene: { standings, closed }, player }) => {
    const wanted = JSON.stringify([standings, closed, player]);
    if (wanted === drawn) return;
    drawn = wanted;
    const ranked = [...standings.players.filter(handsPlayed), ...standings.players.filter((each) => !handsPlayed(each))];
    const rows = ranked.map((standing) => {
      const tag = standing.bot ? gettext("Bot") : standing.seated || closed ? "" : gettext("Left");
      const name = element(
        "span",
        {},
        element("span", { class: "standings__who" }, faceElement(standing.face), nameElement(standing.name)),
        " ",
        tag && element("span", { class: "tag" }, tag),
      );
      return row(name, standing, String(standing.buy_ins), standing.player === player ? "standings__own" : "");
    });
    body.replaceChildren(row(gettext("Dealer"), standings.dealer, "–", "standings__dealer"), ...rows);
  });
}
