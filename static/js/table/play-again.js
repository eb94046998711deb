/** Play again: from a closed table to its successor. When the host goes, everyone goes. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { post } from "../common/api.js";
import { offer, onPress } from "./dock/buttons.js";
import { whenHostMovesOn } from "./next-table.js";
import { isBarred } from "./seat-rules.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function setUpPlayAgain(session) {
  const button = find("#play-again", HTMLButtonElement);
  let going = false;

  async function go() {
    if (going) return;
    going = true;
    session.redraw();
    /** @type {{code: string} | {message: string}} */
    const answer = await post(button.dataset.url ?? "");
    if ("code" in answer) return location.assign(`/t/${answer.code}/`);
    going = false;
    session.redraw();
    session.warned.emit(answer.message);
  }

  offer(button, true);
  onPress(button, go);
  whenHostMovesOn(session, go);
  session.changed.listen((view) => {
    const { scene, player, hosting } = view;
    const tookPart = hosting || scene.standings.players.some((standing) => standing.player === player);
    button.hidden = ((!tookPart || isBarred(view)) && !scene.next_table) || scene.adjourned_to !== null;
    const label = scene.next_table ? gettext("Join the next table") : gettext("Play again");
    setText(button, going ? gettext("Opening…") : label);
  });
}
