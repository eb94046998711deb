/** The short words that go with a seat's name, the most important first. */

import { shortChips } from "../common/amounts.js";
import { formatNet, gettext } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";

/** @import { SceneSeat } from "./scene.js" */
/** @import { View } from "./session.js" */
/** @typedef {[kind: string, text: string]} Tag */

/** @type {(seat: SceneSeat, view: View) => Tag[]} */
export function seatTags(seat, { scene }) {
  /** @type {[string, string, boolean][]} */
  const tags = [
    ["away", gettext("Out"), Boolean(seat.out)],
    ["bot", gettext("Bot"), seat.bot],
    ["leaving", gettext("Leaving"), seat.leaving || seat.reserved_for !== null],
    ["offline", gettext("Offline"), !seat.connected && !seat.bot],
    ["away", gettext("Away"), seat.away],
    ["host", gettext("Host"), seat.player === scene.host],
  ];
  return tags.filter(([, , applies]) => applies).map(([kind, text]) => [kind, text]);
}

/** @param {{even_money?: boolean}} seat */
const insuredText = ({ even_money }) => (even_money ? LABELS.even_money.insure : gettext("Insured"));

/** @type {(seat: SceneSeat, view: View) => [text: string, net: number][]} Why a seat's profit is not just its hands'. */
function extraResults(seat, { scene }) {
  const played = scene.result?.seats.find(({ sitting }) => sitting === seat.sitting);
  /** @type {[string, number][]} */
  const results = Object.entries(seat.side ?? {}).map(([kind, { net }]) => [`${LABELS.side_bets[kind]} ${formatNet(net ?? 0, shortChips)}`, net ?? 0]);
  if (played) results.unshift([insuredText(played), played.insurance_net]);
  return results.filter(([, net]) => net > 0 || (net < 0 && played));
}

/** @type {(seat: SceneSeat, view: View) => Tag[]} A plate has room for one, and a screen reader gets them all. */
export function plateTags(seat, view) {
  // One's own are told in the dock and in the middle of the felt.
  const hasNewBet = view.scene.phase === "betting" && seat.bet > 0;
  const results = seat === view.focus || hasNewBet ? [] : extraResults(seat, view);
  /** @type {(sign: number) => Tag[]} */
  const withSign = (sign) => results.filter(([, net]) => Math.sign(net) === sign).map(([text]) => ["insured", text]);
  const tags = seatTags(seat, view);
  const hosting = tags.at(-1)?.[0] === "host" ? tags.splice(-1) : [];
  if (seat.insurance && (seat.even_money || !view.scene.peeked)) tags.unshift(["insured", insuredText(seat)]);
  return [...withSign(1), ...tags, ...withSign(-1), ...hosting];
}
