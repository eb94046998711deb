/** Rematch: from a tournament that is over to a new one like it. When the host goes, everyone goes. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { post } from "../common/api.js";
import { whenHostGoesToRematch } from "./overview.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpRematch(feed) {
  const button = find("#rematch", HTMLButtonElement);
  let going = false;

  function draw() {
    if (!feed.view) return;
    const { tournament, player, hosting, running, own } = feed.view;
    const isOver = !running && tournament.phase !== "gathering";
    const mayBegin = "guestOfClub" in button.dataset ? player === tournament.owner : hosting || own?.removed === false;
    button.hidden = !isOver || !(tournament.rematch || mayBegin);
    const label = tournament.rematch ? gettext("Go to the rematch") : gettext("Rematch");
    setText(button, going ? gettext("Opening…") : label);
  }

  async function go() {
    if (going) return;
    going = true;
    draw();
    /** @type {{code: string} | {message: string}} */
    const answer = await post(button.dataset.url ?? "");
    if ("code" in answer) return location.assign(`/tournaments/${answer.code}/`);
    going = false;
    draw();
    feed.refused.emit(answer.message);
  }

  button.addEventListener("click", go);
  feed.changed.listen(draw);
  whenHostGoesToRematch(feed, go);
}
