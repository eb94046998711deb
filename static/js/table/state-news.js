/** News that is read from the table's state and not from events, so that a change made while a page was offline is told too. */

import { gettext, interpolate, listNames } from "../common/i18n.js";
import { ownGuest, reservedSeats } from "./seat-rules.js";
import { hostingText, voidedText } from "./words.js";

/** @import { News } from "./news-banner.js" */
/** @import { Session, View } from "./session.js" */
/** @typedef {(view: View, previous: View | null) => News | null} Change A page's first view has none before it. */

/** @type {Change} */
function hostingChanged(view, previous) {
  const { scene, player, hosting } = view;
  const roleIn = (/** @type {View} */ each) => (each.hosting ? hostingText(each.scene, each.player) : "");
  const isNew = previous ? roleIn(view) !== roleIn(previous) : hosting && scene.owner !== player;
  const movedAway = !hosting && scene.events.some(({ type }) => type === "seats_moved");
  return isNew && !scene.closed && !movedAway ? [hostingText(scene, player), (now) => now.hosting === hosting] : null;
}

/** @type {Change} */
function lastRoundBegan({ scene }, previous) {
  const takesLastBets = (/** @type {View["scene"]} */ { phase, rounds_left }) => phase === "betting" && rounds_left === 1;
  if (!scene.tournament || !takesLastBets(scene) || previous?.scene.rounds_left === 1) return null;
  return [gettext("Last round! The largest stack plays first."), (now) => takesLastBets(now.scene)];
}

/** @type {Change} */
function queueWasLeft(view, previous) {
  if (!previous || !ownGuest(previous)?.queued) return null;
  if (view.focus) return [gettext("A seat has opened, and it is yours."), ({ focus }) => Boolean(focus)];
  if (ownGuest(view)?.queued || view.scene.closed || reservedSeats(view).length) return null;
  return [gettext("You are no longer in the queue."), (now) => !now.focus && !ownGuest(now)?.queued];
}

/** @type {Change} The dock says this only to a screen that has no seat yet. */
function seatsWereReserved(view, previous) {
  const waitingIn = (/** @type {View | null} */ each) => (each?.focus ? listNames(reservedSeats(each).flatMap((seat) => seat.reserved_for ?? [])) : "");
  const names = waitingIn(view);
  if (!names || names === waitingIn(previous)) return null;
  return [interpolate(gettext("%(names)s will be seated when this round ends."), { names }), (now) => reservedSeats(now).length > 0];
}

/** @type {Change} */
function reservationEnded(view, previous) {
  const places = (/** @type {View} */ each) => each.mine.length + reservedSeats(each).length;
  if (!previous || view.scene.closed || places(view) >= places(previous)) return null;
  const hasPlace = (/** @type {View} */ { scene }, /** @type {string} */ name) => scene.seats.some((seat) => (seat.reserved_for ?? seat).name === name);
  const dropped = reservedSeats(previous).flatMap((seat) => seat.reserved_for ?? []).filter(({ name }) => !hasPlace(view, name));
  if (!dropped.length) return null;
  const text = interpolate(gettext("No seat is being kept for %(names)s any more."), { names: listNames(dropped) });
  return [text, (now) => places(now) <= places(view)];
}

/** @type {(view: View, before: {locked: boolean, listed: boolean} | undefined) => News[]} */
function settingsChanged({ scene }, before) {
  if (!before || scene.closed) return [];
  const texts = {
    locked: scene.locked ? gettext("The table is now locked.") : gettext("The table is no longer locked."),
    listed: scene.listed ? gettext("The table is now shown in the lobby.") : gettext("The table is no longer shown in the lobby."),
  };
  const changed = /** @type {const} */ (["locked", "listed"]).filter((setting) => scene[setting] !== before[setting]);
  return changed.map((setting) => [texts[setting], (now) => now.scene[setting] === scene[setting]]);
}

/** @type {Change} */
function roundWasVoided({ scene: { voided } }, previous) {
  if (!voided || voided.round === previous?.scene.voided?.round) return null;
  // Above a later round's result, it would be read as being about that one.
  return [voidedText(voided), ({ scene }) => (scene.result?.round ?? 0) <= voided.round];
}

const CHANGES = [hostingChanged, lastRoundBegan, queueWasLeft, seatsWereReserved, reservationEnded, roundWasVoided];

/** @type {(session: Session, show: (news: News) => void) => void} */
export function reportStateChanges(session, show) {
  /** @type {View | null} */
  let previous = null;
  session.changed.listen((view) => {
    const found = CHANGES.map((change) => change(view, previous));
    found.push(...settingsChanged(view, previous?.scene ?? session.gaps.beforeLoad?.frame));
    previous = view;
    for (const news of found) if (news) show(news);
  });
}
