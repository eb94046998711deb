/** Telling a player about a command that is slow to arrive, or that arrived too late. */

import { gettext, interpolate } from "../common/i18n.js";
import { actionName } from "../common/labels.js";
import { sideTotal } from "./scene.js";
import { namePrefix, stakesText } from "./words.js";

/** @import { Frame, Reply, Seat } from "./protocol.js" */
/** @typedef {{seat?: number, round?: number, prompt?: number, amount?: number, action?: string, queue?: boolean, side?: Record<string, number>}} Fields */

/**
 * @typedef {object} Command
 * @property {string} type
 * @property {Fields} fields
 * @property {string} name what the player pressed, or "" if it was no bet, move or hint
 * @property {number | undefined} sitting whom it was for, since a seat's number can change meanwhile
 * @property {string} prefix their name, on a screen that several share
 */

/** @type {(type: string, fields: Fields, seat: Seat | undefined) => string} */
function commandName(type, { action = "", amount = 0, side = {} }, seat) {
  if (type === "act") return actionName(action, seat?.even_money);
  if (type === "hint") return gettext("Hint");
  if (type === "bet") return `${gettext("Bet")} ${stakesText(amount, Object.values(side).reduce((sum, each) => sum + each, 0))}`;
  return type === "clear_bet" ? gettext("Clear") : "";
}

/** @type {(type: string, fields: Fields, frame: Frame | null) => Command} */
export function describeCommand(type, fields, frame) {
  const seat = frame?.seats.find((each) => each.seat === fields.seat);
  const prefix = seat ? namePrefix(seat, frame?.seats.filter(({ player }) => player === seat.player) ?? []) : "";
  return { type, fields, name: commandName(type, fields, seat), sitting: seat?.sitting, prefix };
}

/** @param {Command} command */
export function sendingText({ name, prefix }) {
  return name ? prefix + interpolate(gettext("Sending “%(command)s”…"), { command: name }) : gettext("Waiting for the table to answer…");
}

/** @param {Reply} reply The round or the turn has passed, or the seat itself has gone meanwhile. */
export function isTooLate({ error }) {
  return error === "stale" || error === "not_your_seat";
}

/**
 * What to say about a command that came too late. If it was sent again after a lost connection, its
 * first copy may have been in time, and the seat shows whether it was. There is then nothing to say.
 * If the seat has gone, there is no telling.
 * @type {(command: Command, frame: Frame, resent: boolean) => string}
 */
export function tooLateText({ type, fields, name, sitting, prefix }, frame, resent) {
  if (type === "hint") return ""; // Nothing was at stake, and the table says how the turn ended.
  const seat = frame.seats.find((other) => other.sitting === sitting);
  const dealt = seat && seat.last_round === fields.round ? seat.last_bet : 0;
  const settled = frame.result?.round === fields.round ? frame.result?.seats : [];
  const played = (frame.round === fields.round ? frame.seats : settled)?.find((other) => other.sitting === sitting);
  const sidesAgree = !played || Object.entries(fields.side ?? {}).every(([kind, amount]) => (played.side?.[kind]?.amount ?? 0) === amount);
  const tookEffect =
    type === "act" ? seat?.answered === fields.prompt && seat?.answer === fields.action : dealt === (fields.amount ?? 0) && sidesAgree;
  if (tookEffect && (resent || type !== "bet")) return "";
  if (!seat && resent) {
    const template = gettext("You were offline, and “%(command)s” may have come too late.");
    return prefix + interpolate(template, { command: name });
  }

  const late = resent
    ? gettext("You were offline, so “%(command)s” came too late.")
    : gettext("“%(command)s” came too late.");
  let instead = gettext("Bets for that round had closed.");
  if (type === "act") instead = gettext("That turn was already over.");
  else if (!seat && !frame.closed) instead = gettext("The seat had already been cashed out.");
  else if (dealt) instead = gettext("Your bet of %(amount)s was dealt.");
  else if (seat && !seat.bet && wasNeverDealt(fields.round ?? 0, frame)) instead = gettext("Bet again.");
  return prefix + interpolate(`${late} ${instead}`, { command: name, amount: stakesText(dealt, sideTotal(played?.side)) });
}

/** @type {(round: number, frame: Frame) => boolean} New rules open a new round, with no deal. */
function wasNeverDealt(round, { phase, result, closed, rounds_left }) {
  return phase === "betting" && (result?.round ?? 0) < round && !closed && rounds_left !== 0;
}

/**
 * What to say about a bet or move that the table would not take just then, as in a pause. There is nothing to say
 * if a copy that was sent earlier took effect.
 * @type {(command: Command, frame: Frame, reply: Reply) => string}
 */
export function notTakenText({ type, fields, name, sitting, prefix }, frame, { resent }) {
  const seat = frame.seats.find((other) => other.sitting === sitting);
  const tookEffect = type === "act" ? seat?.answered === fields.prompt : seat?.bet === (fields.amount ?? 0);
  return resent && tookEffect ? "" : prefix + interpolate(gettext("“%(command)s” did not go through."), { command: name });
}

/** @type {(command: Command, reply: Reply) => string} For any other command that the connection lost. */
export function lostText({ type, fields }, { message = "" }) {
  /** @type {Record<string, string>} */
  const names = {
    leave: gettext("Leave seat"),
    sit_out: gettext("Sit out"),
    top_up: gettext("Top up"),
    start: gettext("Start"),
    pause: gettext("Pause"),
    resume: gettext("Resume"),
    deal_now: gettext("Deal now"),
    call_clock: gettext("Call the clock"),
    add_bot: gettext("Add a bot"),
    set_profile: gettext("Name and face"),
  };
  if (type === "watch" && "queue" in fields) names.watch = fields.queue ? gettext("Join the queue") : gettext("Leave the queue");
  return type in names ? `${names[type]}: ${message}` : message;
}
