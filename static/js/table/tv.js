/** The TV page: the table on a shared screen, with no controls for playing. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { setUpTurnAlert } from "./attention.js";
import { setUpBanners } from "./banners.js";
import { onTick, timeLeft } from "./countdown.js";
import { Felt } from "./felt.js";
import { setUpGathering } from "./gathering.js";
import { setUpHeading } from "./heading.js";
import { whenHostMovesOn, whenTableAdjourns } from "./next-table.js";
import { setUpStandings } from "./panel/standings.js";
import { setUpPodium } from "./podium.js";
import { isFull, isLastRoundDealt } from "./seat-rules.js";
import { Session } from "./session.js";
import { setUpShuffleMark } from "./shuffle-mark.js";
import { setUpSounds } from "./sounds.js";
import { keepScreenAwake } from "./wake-lock.js";
import { statusText } from "./words.js";

export const session = new Session(find("#felt", HTMLElement).dataset.code ?? "", { spectating: true });

new Felt(session, null);
setUpHeading(session);
setUpGathering(session);
setUpPodium(session);
whenHostMovesOn(session, (code) => location.assign(`/t/${code}/tv/`));
whenTableAdjourns(session, (code) => location.assign(`/tournaments/${code}/tv/`));
setUpStandings(session);
setUpShuffleMark(session);
setUpBanners(session);
setUpSounds(session);
setUpTurnAlert(session);
keepScreenAwake(session, ({ scene }) => !scene.closed);

const countdown = find("#countdown", HTMLElement);
onTick(session, (view, now) => {
  const left = timeLeft(view, null, now);
  countdown.hidden = !left;
  setText(countdown, String(left?.seconds ?? ""));
  setText(find("#prompt", HTMLElement), statusText(view));
  find("#tv-invite", HTMLElement).hidden = view.scene.closed;
  const canJoin = !view.scene.locked && !view.scene.tournament && !isLastRoundDealt(view);
  const invitation = isFull(view) ? gettext("Scan to queue") : gettext("Scan to play");
  setText(find("#tv-invite h2", HTMLElement), canJoin ? invitation : gettext("Scan to watch"));
});

/* eslint-disable support/scripts -- The button is offered only where it works. */
const fullScreen = find("#full-screen", HTMLButtonElement);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
/* eslint-enable support/scripts */

session.connection.start();
