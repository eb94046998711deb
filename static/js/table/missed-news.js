/** What happened while the line was down or the page was closed. Those events never arrive, so the frames on each side are compared. */

import { formatNet, gettext, interpolate, listNames } from "../common/i18n.js";
import { differentRules } from "./frame-gaps.js";
import { netText } from "./outcome.js";
import { handsPlayed } from "./places.js";
import { sideTotal } from "./scene.js";
import { endCalledText, rulesChangedText, voidedText } from "./words.js";

/** @import { Known } from "./frame-gaps.js" */
/** @import { News } from "./news-banner.js" */
/** @import { Frame, Seat } from "./protocol.js" */
/** @import { Session, View } from "./session.js" */
/** @typedef {(before: Known, after: Known, player: string) => (string | News)[]} Comparison */

/** @type {(round: number, seat: {name: string, net: number}, named: boolean) => string} */
function missedResultText(round, seat, named) {
  return `${interpolate(gettext("While you were offline, round %(round)s ended."), { round })} ${netText(seat, named)}.`;
}

/** @type {(seat: {name: string, net: number}, named: boolean) => string} */
function missedTotalText(seat, named) {
  return `${gettext("In all, while you were offline:")} ${netText(seat, named)}.`;
}

/** @param {View} view */
const needsBet = ({ mine }) => mine.some((seat) => !seat.bet);

/** @type {(changes: Parameters<typeof rulesChangedText>[0], lostBet: boolean) => News} The same whether it was seen or missed. */
export function rulesChangedNews(changes, lostBet) {
  const text = rulesChangedText(changes);
  const isInForce = (/** @type {View} */ { rules }) => Object.entries(rules).every(([option, value]) => (changes[option] ?? value) === value);
  return lostBet ? [`${text} ${gettext("Bet again.")}`, (view) => isInForce(view) && needsBet(view)] : [text, isInForce];
}

/** @type {(skipped: Seat[], round: number) => News} For those who missed no timer. The same whether it was seen or missed. */
export function dealtWithoutNews(skipped, round) {
  const text = interpolate(gettext("The cards were dealt before %(names)s had bet."), { names: listNames(skipped) });
  return [text, ({ scene, mine }) => scene.round === round || !mine.some(({ bet }) => bet)];
}

/** @type {Comparison} */
function earlyDeal({ frame: before }, { frame }, player) {
  const lastDealt = Math.max(0, ...frame.seats.map((seat) => seat.last_round ?? 0));
  const firstMissed = before.phase === "betting" ? before.round : before.round + 1;
  const skipped = frame.seats.filter(({ sitting, last_round: round, away }) => {
    const wasAsked = before.seats.some((seat) => seat.sitting === sitting && seat.player === player && !seat.away);
    return wasAsked && !away && (round ?? 0) < lastDealt;
  });
  return lastDealt >= firstMissed && skipped.length && !frame.tournament ? [dealtWithoutNews(skipped, lastDealt)] : [];
}

/** @type {Comparison} */
function changedRules(before, after, player) {
  const changes = differentRules(before, after);
  const lostBet = before.frame.seats.some((seat) => {
    const now = after.frame.seats.find(({ sitting }) => sitting === seat.sitting);
    return seat.player === player && seat.bet && now && !now.bet && (now.last_round ?? 0) < before.frame.round;
  });
  if (changes.length) return [rulesChangedNews(Object.fromEntries(changes), lostBet)];
  // The rules may have been changed, and changed back.
  const wasCalledOff = before.frame.phase === "betting" && after.frame.round !== before.frame.round && !after.frame.closed;
  return lostBet && wasCalledOff ? [[`${gettext("While you were offline, your bet was returned.")} ${gettext("Bet again.")}`, needsBet]] : [];
}

/** @type {(frame: Frame, seat: Seat) => Frame["standings"]["players"][number] | undefined} */
const standingOf = ({ standings }, { player, name }) => standings.players.find((each) => each.player === player && each.name === name);

/** @type {(before: Frame, after: Frame, seat: Seat) => number | null} What it won between them, or null if it played no hand. */
function netBetween(before, after, seat) {
  const [then, now] = [standingOf(before, seat), standingOf(after, seat)];
  return now && handsPlayed(now) > handsPlayed(then) ? Math.round(10 * (now.net - (then?.net ?? 0))) / 10 : null;
}

/** @type {Comparison} A seat knows only its latest result. But a tournament, or another device, can play several rounds for it. */
function severalResults({ frame: before }, { frame }, player) {
  const own = frame.seats.filter((seat) => seat.player === player);
  return own.flatMap((seat) => {
    const wasSeated = before.seats.some(({ sitting, name }) => sitting === seat.sitting && name === seat.name);
    const net = wasSeated ? netBetween(before, frame, seat) : null;
    return net === null || net === seat.last_net ? [] : missedTotalText({ name: seat.name, net }, own.length > 1);
  });
}

/** @type {Comparison} */
function lostSeats({ frame: before }, { frame }, player) {
  const own = before.seats.filter((seat) => seat.player === player);
  return own.flatMap((seat) => {
    /** @type {(text: string) => News[]} */
    const whileUnseated = (text) => (text ? [[text, ({ mine }) => !mine.some((other) => other.name === seat.name)]] : []);
    const { sitting, name, leaving } = seat;
    const now = frame.seats.find((other) => other.sitting === sitting);
    if (now) return now.player === player ? [] : whileUnseated(gettext("Your seat has moved to your other browser."));
    const isInEvents = frame.events.some((event) => event.type === "left" && event.name === name);
    if (isInEvents && !frame.closed) return [];
    const net = netBetween(before, frame, seat);
    const parts = [];
    const hands = handsPlayed(standingOf(frame, seat)) - handsPlayed(standingOf(before, seat));
    const isOneRound = (seat.bet || seat.sealed) && hands <= Math.max(1, seat.hands.length);
    if (net !== null) parts.push(isOneRound ? missedResultText(before.round, { name, net }, own.length > 1) : missedTotalText({ name, net }, own.length > 1));
    if (frame.removed_sittings.includes(sitting)) parts.push(interpolate(gettext("%(name)s was removed from the table."), { name }));
    else if (!leaving && !frame.closed) parts.push(interpolate(gettext("While you were offline, %(name)s’s seat was cashed out."), { name }));
    return whileUnseated(parts.join(" "));
  });
}

/** @type {Comparison} A frame tells of a void round only until the next deal. */
function voidedRound({ frame: before }, { frame }, player) {
  if (before.phase === "betting" || frame.round === before.round || frame.voided?.round === before.round) return [];
  const dealtIn = before.seats.filter((seat) => seat.player === player && seat.bet);
  const wasVoid = dealtIn.some((seat) => standingOf(frame, seat) && netBetween(before, frame, seat) === null);
  return wasVoid ? [voidedText({ round: before.round, reason: "" })] : [];
}

/** @type {Comparison} */
function answeredByHost({ frame: before }, { frame }, player) {
  const seats = frame.seats.filter(({ sitting, name, host_answered: prompt }) => {
    const earlier = before.seats.find((seat) => seat.sitting === sitting && seat.player === player);
    const isInEvents = frame.events.some((event) => event.type === "decision" && event.by === "host" && event.name === name);
    return earlier && prompt && prompt !== earlier.host_answered && !isInEvents;
  });
  const name = seats.map((seat) => seat.name).join(", ");
  return name ? [interpolate(gettext("While you were offline, the host answered for %(name)s."), { name })] : [];
}

/** @type {(frame: Frame, seat: Seat) => {unexplained: number, buyIns: number}} The chips that no result accounts for. */
function accountOf(frame, seat) {
  const { stack, bet, insurance, hands, side } = seat;
  const standing = standingOf(frame, seat);
  const staked = (hands.reduce((sum, hand) => sum + (hand.stake ?? 0), 0) || bet) + insurance + sideTotal(side);
  return { unexplained: stack + staked - (standing?.net ?? 0), buyIns: standing?.buy_ins ?? 0 };
}

/** @type {Comparison} */
function adjustedStacks({ frame: before }, { frame }, player) {
  return frame.seats.flatMap((seat) => {
    const earlier = before.seats.find((each) => each.sitting === seat.sitting && each.player === player);
    if (!earlier || frame.events.some(({ type }) => type === "adjusted")) return [];
    const [then, now] = [accountOf(before, earlier), accountOf(frame, seat)];
    const amount = Math.round(10 * (now.unexplained - then.unexplained)) / 10;
    const template = gettext("The operator changed %(name)s’s stack by %(amount)s.");
    return amount && now.buyIns === then.buyIns ? interpolate(template, { name: seat.name, amount: formatNet(amount) }) : [];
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
    frame.resumes_at !== null ||
    (!rules.bet_seconds && frame.deadline !== null) ||
    (!rules.turn_seconds && frame.seats.some(({ deadline }) => deadline !== null));
  return isCalled(after) && !isCalled(before) ? [gettext("While you were offline, a player called the clock.")] : [];
}

/** @type {(session: Session, show: (news: News) => void) => void} */
function reportMissedResults(session, show) {
  /** @type {Map<number, number | null>} By sitting, the last round whose result this page knows. */
  const known = new Map(session.gaps.beforeLoad?.frame.seats.map((seat) => [seat.sitting, seat.last_net === null ? null : seat.last_round]));
  session.changed.listen(({ scene, mine }) => {
    for (const { sitting, name, last_round: round, last_net: net } of mine) {
      // A result that is still on the felt speaks for itself.
      if (net !== null && known.has(sitting) && known.get(sitting) !== round && scene.result?.round !== round)
        show([missedResultText(round ?? 0, { name, net }, mine.length > 1)]);
      if (net !== null || !known.has(sitting)) known.set(sitting, net === null ? null : round);
    }
  });
}

/** @type {(session: Session, show: (news: News) => void) => void} */
export function reportMissedNews(session, show) {
  reportMissedResults(session, show);
  session.gaps.found.listen((before, after) => {
    const player = session.view?.player ?? "";
    for (const compare of [calledEnd, calledClock, changedRules, earlyDeal, adjustedStacks, voidedRound, answeredByHost, severalResults, lostSeats])
      compare(before, after, player).forEach((news) => show(typeof news === "string" ? [news] : news));
  });
}
