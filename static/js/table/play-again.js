/** Play again: from a closed table to its successor. When the host goes, everyone goes. */

import { takeNamesLeftBehind } from "../common/carried-names.js";
import { find, setText } from "../common/dom.js";
import { gettext, interpolate, listNames } from "../common/i18n.js";
import { post } from "../common/api.js";
import { offer, onPress } from "./dock/buttons.js";
import { prepareToMoveOn, whenHostMovesOn } from "./next-table.js";
import { isBarred } from "./seat-rules.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function setUpPlayAgain(session) {
  const button = find("#play-again", HTMLButtonElement);
  const moveOn = prepareToMoveOn(session);
  let going = false;

  async function go() {
    if (going) return;
    going = true;
    session.redraw();
    /** @type {{code: string} | {message: string}} */
    const answer = await post(button.dataset.url ?? "");
    if ("code" in answer) return moveOn("t", answer.code);
    going = false;
    session.redraw();
    session.warned.emit(answer.message);
  }

  offer(button, true);
  onPress(button, go);
  whenHostMovesOn(session, go);
  session.changed.listen(({ mine }) => {
    const unseated = takeNamesLeftBehind(session.code, mine);
    if (!unseated.length) return;
    const text = interpolate(gettext("%(names)s could not be seated again."), { names: listNames(unseated) });
    session.warned.emit(text, () => (session.view?.mine.length ?? 0) <= mine.length);
  });
  session.changed.listen((view) => {
    const { scene, player, hosting } = view;
    const tookPart = hosting || scene.standings.players.some((standing) => standing.player === player);
    const mayBegin = "guestOfClub" in button.dataset ? player === scene.owner : tookPart && !isBarred(view);
    button.hidden = !(mayBegin || scene.next_table) || scene.adjourned_to !== null;
    const label = scene.next_table ? gettext("Go to the next table") : gettext("Play again");
    setText(button, going ? gettext("Opening…") : label);
  });
}
