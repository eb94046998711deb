/** What happened while the line was down. Those events never arrive, so the frames on each side are compared. */

import { gettext, interpolate } from "../common/i18n.js";
import { netText } from "./outcome.js";
import { endCalledText, rulesChangedText } from "./words.js";

/** @import { Frame, Rules } from "./protocol.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{frame: Frame, rules: Rules}} Known */
/** @typedef {(before: Known, after: Known, player: string) => string[]} Comparison */

/** @type {(round: number, seat: {name: string, net: number}, named: boolean) => string} */
function missedResultText(round, seat, named) {
  return `${interpolate(gettext("While you were offline, round %(round)s ended."), { round })} ${netText(seat, named)}.`;
}

/** @type {Comparison} */
function changedRules(before, after, player) {
  const old = new Map(Object.entries(before.rules));
  const changes = Object.entries(after.rules).filter(([option, value]) => old.get(option) !== value);
  if (!changes.length) return [];
  const lostBet = before.frame.seats.some((seat) => {
    const now = after.frame.seats.find(({ sitting }) => sitting === seat.sitting);
    return seat.player === player && seat.bet && now && !now.bet && now.last_round !== before.frame.round;
  });
  return [rulesChangedText(Object.fromEntries(changes)) + (lostBet ? ` ${gettext("Bet again.")}` : "")];
}

/** @type {Comparison} */
function lostSeats(before, { frame }, player) {
  const own = before.frame.seats.filter((seat) => seat.player === player);
  return own.flatMap(({ sitting, name, leaving }) => {
    const now = frame.seats.find((seat) => seat.sitting === sitting);
    if (now) return now.player === player ? [] : gettext("Your seat has moved to your other browser.");
    const isKnown = leaving || frame.events.some((event) => event.type === "left" && event.name === name);
    if (!frame.closed)
      return isKnown ? [] : interpolate(gettext("While you were offline, %(name)s’s seat was cashed out."), { name });
    // The podium takes the place of the felt, where the result would be.
    const { result } = frame;
    const played = result?.seats.find((seat) => seat.sitting === sitting);
    return result && played && result.round >= before.frame.round ? missedResultText(result.round, played, own.length > 1) : [];
  });
}

/** @type {Comparison} */
function calledEnd(before, { frame: { rounds_left: left, closed } }) {
  const changed = (before.frame.rounds_left === null) !== (left === null);
  // There is no announcement for two rounds left, or for none. The bar shows those.
  return changed && !closed && left !== 2 && left !== 0 ? [endCalledText(left)] : [];
}

/** @type {Comparison} */
function calledClock(before, after) {
  const isCalled = (/** @type {Known} */ { frame, rules }) =>
    (!rules.bet_seconds && frame.deadline !== null) ||
    (!rules.turn_seconds && frame.seats.some(({ deadline }) => deadline !== null));
  return isCalled(after) && !isCalled(before) ? [gettext("While you were offline, a player called the clock.")] : [];
}

/** @type {(session: Session, show: (text: string) => void) => void} */
function reportMissedResults(session, show) {
  /** @type {Map<number, number | null>} By sitting, the round whose result we have not seen. */
  const unsettled = new Map();
  session.changed.listen(({ scene, mine }) => {
    for (const { sitting, name, last_round: round, last_net: net } of mine) {
      // The round was in play when we last saw it, and its result is no longer on the felt.
      if (net !== null && unsettled.get(sitting) === round && scene.result?.round !== round)
        show(missedResultText(round ?? 0, { name, net }, mine.length > 1));
      unsettled.set(sitting, net === null ? round : null);
    }
  });
}

/** @type {(session: Session, show: (text: string) => void) => void} */
export function reportMissedNews(session, show) {
  reportMissedResults(session, show);
  /** @type {Rules | null} */
  let rules = null;
  /** @type {Known | null} */
  let last = null;
  session.connection.helloReceived.listen((hello) => (rules = hello.rules));
  session.connection.frameReceived.listen((frame, follows) => {
    const [before, after] = [last, rules && { frame, rules }];
    last = after;
    if (follows || !before || !after || !session.view) return;
    for (const compare of [calledEnd, calledClock, changedRules, lostSeats])
      compare(before, after, session.view.player).forEach((text) => show(text));
  });
}
