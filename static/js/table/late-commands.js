/** Telling a player about a bet or a move that is slow to arrive, or that arrived too late. */

import { formatChips, gettext, interpolate } from "../common/i18n.js";
import { actionName } from "../common/labels.js";
import { sideTotal } from "./scene.js";

/** @import { Frame, Reply } from "./protocol.js" */
/** @typedef {{seat?: number, round?: number, prompt?: number, amount?: number, action?: string, side?: Record<string, number>}} Fields */

/** @type {(amount: number, side: number) => string} */
const stakesText = (amount, side) => formatChips(amount) + (side ? ` + ${formatChips(side)}` : "");

/** @type {(type: string, fields: Fields, frame: Frame | null) => string} What the player pressed, or "" if it was no bet, move or hint. */
export function commandName(type, { seat, action = "", amount = 0, side = {} }, frame) {
  if (type === "act") return actionName(action, frame?.seats.find((each) => each.seat === seat)?.even_money);
  if (type === "hint") return gettext("Hint");
  if (type === "bet") return `${gettext("Bet")} ${stakesText(amount, Object.values(side).reduce((sum, each) => sum + each, 0))}`;
  return type === "clear_bet" ? gettext("Clear") : "";
}

/** @param {Reply} reply The round or the turn has passed, or the seat itself has gone meanwhile. */
export function isTooLate({ error }) {
  return error === "stale" || error === "not_your_seat";
}

/**
 * What to say about a command that came too late. If it was sent again after a lost connection, its
 * first copy may have been in time, and the seat shows whether it was. There is then nothing to say.
 * If the seat has gone, there is no telling.
 * @type {(command: {type: string, fields: Fields, name: string}, frame: Frame, resent: boolean) => string}
 */
export function tooLateText({ type, fields, name }, frame, resent) {
  if (type === "hint") return ""; // Nothing was at stake, and the table says how the turn ended.
  const seat = frame.seats.find((other) => other.seat === fields.seat);
  const dealt = seat && seat.last_round === fields.round ? seat.last_bet : 0;
  const settled = frame.result?.round === fields.round ? frame.result?.seats : [];
  const played = (frame.round === fields.round ? frame.seats : settled)?.find((other) => other.seat === fields.seat);
  const sidesAgree = !played || Object.entries(fields.side ?? {}).every(([kind, amount]) => (played.side?.[kind]?.amount ?? 0) === amount);
  const tookEffect =
    type === "act" ? seat?.answered === fields.prompt && seat?.answer === fields.action : dealt === (fields.amount ?? 0) && sidesAgree;
  if (tookEffect && (resent || type === "act")) return "";
  if (!seat && resent) {
    const template = gettext("You were offline, and “%(command)s” may have come too late.");
    return interpolate(template, { command: name });
  }

  const late = resent
    ? gettext("You were offline, so “%(command)s” came too late.")
    : gettext("“%(command)s” came too late.");
  let instead = gettext("That turn was already over.");
  if (type !== "act") {
    instead = dealt ? gettext("Your bet of %(amount)s was dealt.") : gettext("Bets for that round had closed.");
  }
  return interpolate(`${late} ${instead}`, { command: name, amount: stakesText(dealt, sideTotal(played?.side)) });
}

/** @type {(type: string, reply: Reply) => string} For any other command that the connection lost. */
export function lostText(type, { message = "" }) {
  /** @type {Record<string, string>} */
  const names = { leave: gettext("Leave seat"), sit_out: gettext("Sit out"), sit_in: gettext("I’m back"), top_up: gettext("Top up") };
  return type in names ? `${names[type]}: ${message}` : message;
}
