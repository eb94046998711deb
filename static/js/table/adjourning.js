/** From a free table to a tournament: the host starts one, and every browser at the table goes there. */

import { find } from "../common/dom.js";
import { gettext, interpolate, listNames } from "../common/i18n.js";
import { post } from "../common/api.js";
import { askToConfirm } from "./dialogs/confirm.js";
import { commandButtons } from "./dialogs/dialogs.js";
import { prepareToMoveOn, whenTableAdjourns } from "./next-table.js";

/** @import { Session, View } from "./session.js" */

/** @param {View} view */
function explanation({ scene: { seats } }) {
  const text = gettext("This table closes, and everyone here goes to the tournament, watchers too.");
  const sharing = seats.filter((seat) => seats.some((other) => other.player === seat.player && other.seat < seat.seat));
  const needDevices = gettext("Bets are sealed there, so %(names)s must enter from a device of their own.");
  return sharing.length ? `${text} ${interpolate(needDevices, { names: listNames(sharing) })}` : text;
}

/** @param {Session} session */
export function setUpAdjourning(session) {
  const link = find("#to-tournament", HTMLAnchorElement);
  async function adjourn() {
    /** @type {{code: string} | {message: string}} */
    const answer = await post(find('[data-command="tournament"]', HTMLElement).dataset.url ?? "");
    if ("message" in answer) session.refused.emit(answer.message);
    return { ok: "code" in answer };
  }
  const offer = commandButtons("tournament", () =>
    askToConfirm(session, (view) => view.hosting && !view.scene.closed && ({
      title: gettext("Start a tournament?"),
      text: explanation(view),
      yes: { label: gettext("Close and go"), run: adjourn },
    })),
  );
  const moveOn = prepareToMoveOn(session);
  whenTableAdjourns(session, (code) => moveOn("tournaments", code));
  session.changed.listen(({ scene }) => {
    offer(scene.owner === scene.host);
    link.hidden = scene.adjourned_to === null;
    link.href = `/tournaments/${scene.adjourned_to}/`;
  });
}
