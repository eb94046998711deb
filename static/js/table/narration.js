/** Tells a round in words, for the log and for screen readers. */

import { markName } from "../common/dom.js";
import { formatChips, formatNet, gettext, interpolate } from "../common/i18n.js";
import { actionName } from "../common/labels.js";
import { sideTotal } from "./scene.js";
import {
  endCalledText,
  outcomeName,
  personName,
  rankName,
  rulesChangedText,
  sideResults,
  stakesText,
  tallyText,
  totalText,
  voidedText,
} from "./words.js";

/** @import { Frame, Hand, Result, TableEvent } from "./protocol.js" */
/** @typedef {(card: string) => string} CardWriter `cardText` for the log, or `cardName` for screen readers. */

/** @type {(hand: Hand, write: CardWriter) => string} */
export function handText(hand, write) {
  const cards = hand.cards.filter((card) => card !== null).map(write);
  return `${cards.join(", ")} (${[totalText(hand), rankName(hand)].filter(Boolean).join(", ")})`;
}

/** @type {(result: Result, write: CardWriter) => string[]} The dealer first, then each seat. */
export function resultLines({ dealer, seats }, write) {
  const dealerLine = `${gettext("Dealer")}: ${handText(dealer, write)}\n${tallyText(dealer)} · ${formatNet(dealer.net)}`;
  const seatLines = seats.map((seat) => {
    const parts = seat.hands.map((hand) => `${handText(hand, write)} ${outcomeName(hand.outcome ?? "push")}`);
    if (seat.even_money) parts.push(actionName("insure", true));
    else if (seat.insurance_net) parts.push(`${gettext("Insurance")} ${formatNet(seat.insurance_net)}`);
    parts.push(...sideResults(seat.side));
    const net = formatNet(seat.net);
    if (parts.length === 1) return `${markName(seat.name)}: ${parts[0]} · ${net}`;
    return [`${markName(seat.name)}:`, ...parts, `${gettext("Profit")} ${net}`].join("\n");
  });
  return [dealerLine, ...seatLines];
}

/** @type {(event: TableEvent, frame: Frame, write: CardWriter) => string[]} */
export function narrate(event, frame, write) {
  const dealerLine = (/** @type {Hand} */ hand) => `${gettext("Dealer")}: ${handText(hand, write)}`;
  switch (event.type) {
    case "deal":
      return [interpolate(gettext("Round %(round)s"), { round: event.round }), ...(frame.tournament ? [betsLine(event.bets)] : [])];
    case "card":
      return event.cards.length > 1 ? [`${handOwner(event, frame)}: ${handText(event, write)}`] : [];
    case "dealer_card":
      if (!event.card) return [];
      return event.reason ? [drawReason(event.reason), dealerLine(event)] : [dealerLine(event)];
    case "reveal":
      return [interpolate(gettext("The dealer turns over: %(hand)s"), { hand: handText(event, write) })];
    case "peek":
      return [
        event.blackjack
          ? gettext("The dealer checks, and has blackjack.")
          : gettext("The dealer checks: no blackjack."),
      ];
    case "decision":
      return [
        interpolate(decisionTemplate(event.by), { name: event.name, action: actionName(event.action, event.even_money) }),
      ];
    case "settled":
      return frame.result ? resultLines(frame.result, write) : [];
    case "voided":
      return [voidedText(event)];
    case "rules_changed":
      return [rulesChangedText(event.changes, Infinity)];
    case "end_called":
      return [endCalledText(event.rounds_left)];
    case "renamed":
      return [interpolate(gettext("%(text)s is now called %(name)s."), { text: event.previous, name: event.name })];
    case "host_changed":
      if (event.player === null) return [gettext("The table has no host. The next person to sit down gets it.")];
      return [interpolate(gettext("%(name)s is now the host."), { name: personName(frame, event.player) })];
    case "bet":
      return [interpolate(plainTemplate(event), { name: event.name, amount: stakesText(event.amount, sideTotal(event.side)) })];
    case "away": {
      const hasTimedOut = frame.tournament || frame.seats.find(({ seat }) => seat === event.seat)?.timed_out;
      return [interpolate(hasTimedOut ? gettext("%(name)s ran out of time.") : plainTemplate(event), { name: event.name })];
    }
    default: {
      const name = "name" in event ? event.name : "";
      const amount =
        "amount" in event ? (event.type === "adjusted" ? formatNet : formatChips)(event.amount) : "";
      return [interpolate(plainTemplate(event), { name, amount })].filter(Boolean);
    }
  }
}

/** @type {(event: {seat: number, name: string, hand: number}, frame: Frame) => string} */
function handOwner({ seat, name, hand }, frame) {
  const hands = (frame.result ?? frame).seats.find((other) => other.seat === seat)?.hands ?? [];
  return hands.length > 1
    ? interpolate(gettext("%(name)s, hand %(number)s"), { name, number: hand + 1 })
    : markName(name);
}

/** @param {{name: string, amount: number}[]} bets Sealed bets are told when they are turned over. */
function betsLine(bets) {
  const each = bets.map(({ name, amount }) => `${markName(name)} ${formatChips(amount)}`);
  return interpolate(gettext("The bets: %(bets)s."), { bets: each.join(", ") });
}

/** @param {string} reason */
function drawReason(reason) {
  if (reason === "second_card") return gettext("The dealer takes a second card.");
  return reason === "soft_17"
    ? gettext("The dealer has soft 17 and takes another card.")
    : gettext("The dealer has 16 or less and takes another card.");
}

/** @param {string} by */
function decisionTemplate(by) {
  /** @type {Record<string, string>} */
  const templates = {
    timeout: gettext("%(name)s: %(action)s (out of time)"),
    host: gettext("%(name)s: %(action)s (by the host)"),
    leaving: gettext("%(name)s: %(action)s (leaving)"),
    autoplay: gettext("%(name)s: %(action)s (autoplay)"),
  };
  return templates[by] ?? "%(name)s: %(action)s";
}

/** @param {TableEvent} event */
function plainTemplate(event) {
  if (event.type === "bet" && !event.amount) return gettext("%(name)s takes the bet back.");
  if (event.type === "left" && event.reason === "removed")
    return gettext("%(name)s was removed from the table.");
  if (event.type === "left" && event.reason === "absent")
    return gettext("%(name)s was away too long and is cashed out.");
  /** @type {Record<string, string>} */
  const templates = {
    sat: gettext("%(name)s sits down."),
    left: gettext("%(name)s leaves the table."),
    bet: gettext("%(name)s bets %(amount)s."),
    sealed: gettext("%(name)s places a sealed bet."),
    topped_up: gettext("%(name)s tops up by %(amount)s."),
    adjusted: gettext("The operator changed %(name)s’s stack by %(amount)s."),
    away: gettext("%(name)s is sitting out."),
    back: gettext("%(name)s is back."),
    called_clock: gettext("%(name)s calls the clock."),
    seat_changed: gettext("%(name)s moves to a free seat."),
    started: gettext("The game starts."),
    paused: gettext("The game is paused."),
    resumed: gettext("The game goes on."),
    closed: gettext("This table is closed."),
  };
  return templates[event.type] ?? "";
}
