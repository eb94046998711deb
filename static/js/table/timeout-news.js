/** Tells of a timer that this screen missed. It goes by the seats and not by events, which an offline page never gets. */

import { find } from "../common/dom.js";
import { listNames } from "../common/i18n.js";
import { missedTimerText, timedOutText } from "./words.js";

/** @import { News } from "./news-banner.js" */
/** @import { Seat } from "./protocol.js" */
/** @import { Session, View } from "./session.js" */

/** @type {(seat: Seat, view: View) => boolean} The dock, which is drawn first, tells it unless it has something else to say. */
function isToldByDock(seat, { scene, focus }) {
  return seat === focus && Boolean(find("#prompt", HTMLElement).textContent?.includes(timedOutText(seat, scene)));
}

/** @type {(seats: Seat[], missed: Seat["timed_out"], view: View) => News} One line for all the names, to leave room for other news. */
function timeoutNews(seats, missed, { mine, scene }) {
  const isPlayedFor = scene.tournament && scene.rounds_left !== 0 && !seats[0].out;
  const text = isPlayedFor ? timedOutText(seats[0], scene) : `${missedTimerText(missed)}.`;
  const isBack = (/** @type {Seat} */ own) => !own.timed_out && seats.some(({ name }) => name === own.name);
  return [mine.length > 1 ? `${listNames(seats)}: ${text}` : text, (view) => !view.mine.some(isBack)];
}

/** @type {(session: Session, show: (news: News) => void) => void} */
export function reportTimeouts(session, show) {
  /** @type {Map<number, Seat["timed_out"]>} By sitting. A timeout from before the page had the seat is no news. */
  const told = new Map();
  session.changed.listen((view) => {
    for (const { sitting, timed_out } of view.mine) if (!timed_out || !told.has(sitting)) told.set(sitting, timed_out);
    const recent = view.mine.filter((seat) => seat.timed_out !== told.get(seat.sitting));
    const untold = recent.filter((seat) => !isToldByDock(seat, view));
    // What the dock says during a round can be gone a moment later, when the round ends.
    for (const { sitting, timed_out } of view.scene.phase === "betting" ? recent : untold) told.set(sitting, timed_out);
    for (const missed of new Set(untold.map(({ timed_out }) => timed_out))) {
      // A name that was away already was asked for its bet too, though the table did not wait for it.
      const wasAsked = (/** @type {Seat} */ seat) => missed === "bet" && seat.timed_out && !seat.sitting_out && !seat.hands.length;
      const seats = view.mine.filter((seat) => (untold.includes(seat) && seat.timed_out === missed) || wasAsked(seat));
      show(timeoutNews(seats, missed, view));
    }
  });
}
