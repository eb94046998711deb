/** The player's own result, and the reason for it, in the middle of the felt until the next deal. */

import { find, setText } from "../common/dom.js";
import { formatChips, formatNet, gettext, interpolate } from "../common/i18n.js";
import { preferences } from "../common/preferences.js";
import { isCelebrated, rankName, sideResults, totalText } from "./words.js";

/** @import { Hand, Result, Rules, SeatResult } from "./protocol.js" */
/** @import { Session, View } from "./session.js" */

/** @type {(hand: Hand, dealer: Hand) => string} */
function reasonTemplate(hand, dealer) {
  if (hand.rank === "surrender") return gettext("You surrendered, and kept half your bet.");
  const isSpared = hand.outcome === "push" ? hand.rank !== dealer.rank : hand.doubled && -(hand.net ?? 0) < (hand.stake ?? 0);
  if (isSpared && hand.outcome !== "win") return gettext("The dealer’s blackjack takes only your opening bet.");
  if (hand.rank === "bust") return gettext("You went over 21 with %(own)s.");
  if (hand.outcome === "push") return gettext("Your %(own)s ties with the dealer’s.");
  if (hand.outcome === "loss") return gettext("The dealer’s %(dealer)s beats your %(own)s.");
  if (hand.rank !== "total") return gettext("Your %(own)s wins.");
  if (dealer.rank !== "bust") return gettext("Your %(own)s beats the dealer’s %(dealer)s.");
  return dealer.total > 21 ? gettext("The dealer busts with %(dealer)s.") : gettext("The dealer busts on five cards.");
}

/** @param {Hand} hand */
const handName = (hand) => (hand.rank !== "bust" && rankName(hand)) || String(hand.total);

/** @type {(seat: SeatResult, result: Result) => string} Split hands that ended alike share a sentence. */
export function reasonText({ hands, even_money, insurance_net, side }, { dealer }) {
  const sideTexts = sideResults(side).map((text) => `${text}.`);
  if (even_money) return [gettext("You took even money for your blackjack."), ...sideTexts].join(" ");
  const reasons = [...new Set(hands.map((hand) => reasonTemplate(hand, dealer)))].map((template) => {
    const own = new Set(hands.filter((hand) => reasonTemplate(hand, dealer) === template).map(handName));
    return interpolate(template, { own: [...own].join(", "), dealer: handName(dealer) });
  });
  const insurance = insurance_net > 0 ? gettext("Insurance won %(amount)s.") : gettext("Insurance lost %(amount)s.");
  if (insurance_net) reasons.push(interpolate(insurance, { amount: formatChips(Math.abs(insurance_net)) }));
  return [...reasons, ...sideTexts].join(" ");
}

/** @type {(seat: {name: string, net: number}, named: boolean) => string} */
export function netText({ name, net }, named) {
  if (named) return interpolate(net ? "%(name)s: %(net)s" : gettext("%(name)s broke even"), { name, net: formatNet(net) });
  if (net === 0) return gettext("You broke even");
  const template = net > 0 ? gettext("You won %(amount)s") : gettext("You lost %(amount)s");
  return interpolate(template, { amount: formatChips(Math.abs(net)) });
}

/**
 * The results of the names on this screen, beginning with that of the seat that the controls are for. Those who have
 * all just left see the results of the seats they had.
 * @param {View} view
 */
function ownResults({ scene, focus, mine, player }) {
  const played = scene.result?.seats ?? [];
  if (!focus) return played.filter((seat) => seat.player === player);
  return [...new Set([focus, ...mine].flatMap(({ sitting }) => played.filter((seat) => seat.sitting === sitting)))];
}

/** @param {View} view Insurance is decided by the peek: if the round goes on, it is lost. */
function lostInsuranceText({ scene, focus }) {
  if (focus?.insurance && focus.even_money) return gettext("You took even money for your blackjack.");
  const isLost = focus?.insurance && scene.phase === "playing" && scene.peeked;
  const template = gettext("The dealer has no blackjack, so your insurance of %(amount)s is lost.");
  return isLost ? interpolate(template, { amount: formatChips(focus.insurance) }) : "";
}

/** @param {View} view Nobody is asked who cannot pay, so with no one else to ask the question never appears. */
function unaffordableInsuranceText({ scene, rules, focus }) {
  const isFirstDecision = focus?.actions.includes("hit") && focus.hands.length === 1 && focus.hands[0].cards.length === 2;
  const wasShort = isFirstDecision && rules.insurance && scene.dealer.soft && !focus?.insurance && focus && focus.stack < focus.bet / 2;
  return wasShort ? gettext("The dealer shows an ace, but you had too few chips for insurance.") : "";
}

/** @param {View} view */
function softTotalText({ focus }) {
  const hand = focus?.actions.includes("hit") && focus.hands[focus.hand ?? 0];
  if (!hand || !hand.soft || rankName(hand) || preferences.learned.includes("soft")) return "";
  return interpolate(gettext("%(total)s: your ace counts as 1 or 11, whichever is better."), { total: totalText(hand) });
}

/** @type {(seat: SeatResult, rules: Rules) => boolean} Twice the bet, or a tenth of a starting stack. */
export function isBigWin({ net, bet }, rules) {
  return net >= 2 * bet || net >= rules.starting_stack / 10;
}

/** @type {(seat: SeatResult, rules: Rules) => string} */
function cheerText(seat, rules) {
  const special = seat.net > 0 && seat.hands.find((hand) => isCelebrated(hand) && hand.outcome === "win");
  if (special) return special.rank?.endsWith("charlie") ? gettext("Charlie!") : gettext("Blackjack!");
  return isBigWin(seat, rules) ? gettext("Big win!") : "";
}

/** @param {Session} session */
export function setUpOutcome(session) {
  const root = find("#outcome", HTMLElement);
  session.changed.listen((view) => {
    const [[own, ...others], { result }] = [ownResults(view), view.scene];
    const companions = others.map((seat) => ` · ${netText(seat, true)}`).join("");
    const reason = own && result ? reasonText(own, result) + companions : lostInsuranceText(view) || softTotalText(view) || unaffordableInsuranceText(view);
    root.classList.toggle("outcome--shown", reason !== "");
    find("#felt", HTMLElement).classList.toggle("felt--outcome", reason !== "");
    root.dataset.sign = own ? String(Math.sign(own.net)) : "";
    setText(find("b", HTMLElement, root), own ? cheerText(own, view.rules) : "");
    setText(find("strong", HTMLElement, root), own ? netText(own, view.mine.length > 1 || others.length > 0) : "");
    setText(find("p", HTMLElement, root), reason);
  });
}
