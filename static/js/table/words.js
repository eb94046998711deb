/** What hands, actions, people and the state of play are called. */

import { markName } from "../common/dom.js";
import { formatChips, formatNet, gettext, interpolate, listNames } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { activeSeat, thinkingSeats } from "./turns.js";
import { watcherName } from "./watcher-name.js";

/** @import { Frame, Hand, Outcome, Seat, Tally } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */
/** @import { View } from "./session.js" */

const NAMES_LISTED = 3;
const CHANGES_LISTED = 4;

/** @param {Hand} hand A soft hand reads "7 / 17" until it is settled. */
export function totalText(hand) {
  const open = hand.soft && hand.net === undefined && !rankName(hand);
  return open ? `${hand.total - 10} / ${hand.total}` : String(hand.total);
}

/** @param {Hand} hand Empty for an ordinary total. */
export function rankName(hand) {
  if (hand.rank === "bust" && hand.total <= 21) return gettext("Five-card bust");
  return LABELS.ranks[hand.rank ?? ""] ?? "";
}

/** @param {Hand} hand A single word, for a caption with no room for more. Empty for a total or a bust. */
export function briefRankName(hand) {
  if (hand.rank === "surrender") return gettext("Gave up");
  if (hand.rank === "one_eyed_jack") return gettext("One-eyed");
  if (hand.rank?.endsWith("charlie")) return gettext("Charlie");
  return hand.rank === "blackjack" ? rankName(hand) : "";
}

/** @param {Hand} hand */
export function isCelebrated(hand) {
  return ["blackjack", "one_eyed_jack", "five_card_charlie", "six_card_charlie"].includes(hand.rank ?? "");
}

/** @param {Outcome} outcome */
export function outcomeName(outcome) {
  return LABELS.outcomes[outcome];
}

/** @param {Tally} tally */
export function tallyText({ wins, pushes, losses }) {
  return interpolate(gettext("%(wins)s won, %(pushes)s pushed, %(losses)s lost"), { wins, pushes, losses });
}

/** @param {Tally} tally */
export function shortTallyText({ wins, pushes, losses }) {
  return interpolate(gettext("%(wins)sW %(pushes)sP %(losses)sL"), { wins, pushes, losses });
}

/** @type {(scene: Pick<Frame, "seats" | "guests">, player: string) => string} */
export function personName(scene, player) {
  const people = [...scene.seats, ...scene.guests].filter((person) => person.player === player);
  const waiting = scene.seats.flatMap(({ reserved_for: person }) => (person?.player === player ? person : []));
  return (people.length ? people : waiting).map(({ name }) => name).join(", ") || watcherName(player);
}

/** @type {(seat: {name: string}, onScreen: unknown[]) => string} Says whom a message is for, if several share the screen. */
export const namePrefix = ({ name }, onScreen) => (onScreen.length > 1 ? `${markName(name)}: ` : "");

/** @type {(changes: Record<string, string | number | boolean>, listed?: number) => string} */
export function rulesChangedText(changes, listed = CHANGES_LISTED) {
  const items = Object.entries(changes).map(([option, value]) => {
    const { label, values } = LABELS.options[option] ?? { label: option, values: {} };
    return `${label}: ${values[String(value)] ?? (typeof value === "number" ? formatChips(value) : value)}`;
  });
  const more = items.splice(listed).length;
  if (more) items.push(interpolate(gettext("%(count)s more in the log"), { count: more }));
  return interpolate(gettext("New rules. %(changes)s."), { changes: items.join(" · ") });
}

/** @param {number | null} roundsLeft */
export function endCalledText(roundsLeft) {
  if (roundsLeft === null) return gettext("The host has called off the ending. Play on!");
  if (roundsLeft === 1) return gettext("The table closes after this round.");
  return roundsLeft > 3 ? gettext("Last three rounds, after this one!") : gettext("Last three rounds!");
}

/** @type {(frame: Pick<Frame, "host" | "owner">, player: string) => string} For a player whose hosting began or ended. */
export function hostingText({ host, owner }, player) {
  if (host !== player) return gettext("You are no longer the host.");
  return owner === player ? gettext("You are now the host.") : gettext("You are the host until the owner comes back.");
}

/** @param {{min_bet: number, max_bet: number}} rules */
export function limitsText(rules) {
  return interpolate(gettext("Bets %(min)s to %(max)s"), {
    min: formatChips(rules.min_bet),
    max: formatChips(rules.max_bet),
  });
}

/** @param {{round: number, reason: string}} voided */
export function voidedText({ round, reason }) {
  /** @type {Record<string, string>} */
  const reasons = {
    operator: gettext("The operator called off round %(round)s. All stakes are back."),
    recovered: gettext("A server fault ended round %(round)s. All stakes are back."),
    restored: gettext("The site was restored from a backup. Every stack is as it was before round %(round)s."),
  };
  return interpolate(reasons[reason] ?? gettext("Round %(round)s was called off. All stakes are back."), {
    round,
  });
}

/** @param {Seat["timed_out"]} missed The sentence lacks its full stop. */
export function missedTimerText(missed) {
  if (missed === "bet") return gettext("Time ran out before you bet");
  if (missed === "insurance") return gettext("Time ran out, so you played on without insurance");
  return missed === "autoplay" ? gettext("Time ran out, so the coach played") : gettext("Time ran out, so you stood");
}

/** @type {(seat: Seat, scene: Scene) => string} Why it is away and, if it missed a move, what the hand won or lost. */
export function timedOutText({ timed_out, last_net, last_round }, { tournament, phase, round, result }) {
  if (tournament) return gettext("Time ran out. You bet the minimum and stand until you play again.");
  const text = missedTimerText(timed_out);
  if (timed_out === "bet" || last_net === null) return `${text}.`;
  const isLatest = last_round === (phase === "betting" ? result?.round : round);
  const when = isLatest ? "" : `${interpolate(gettext("Round %(round)s"), { round: last_round ?? 0 })}: `;
  return `${when}${text} (${formatNet(last_net)}).`;
}

/** @param {View} view What the table as a whole is doing. */
export function statusText({ scene }) {
  if (scene.closed) return gettext("This table is closed.");
  if (scene.paused_by === "operator") return gettext("The operator has paused the game.");
  if (scene.resumes_at) return gettext("The clock was called, so the pause is about to end.");
  if (scene.paused_by) return gettext("The host has paused the game.");
  if (scene.bots_rest) return gettext("The bots are resting until a person bets.");
  if (scene.phase === "insurance") return gettext("The dealer offers insurance.");
  if (scene.phase === "betting") return bettingText(scene);
  const [active, thinking] = [activeSeat(scene), thinkingSeats(scene)];
  if (active) return interpolate(gettext("%(name)s is playing."), { name: active.name });
  if (thinking.length > NAMES_LISTED)
    return interpolate(gettext("%(count)s players are still thinking."), { count: thinking.length });
  if (thinking.length) return interpolate(gettext("Still thinking: %(names)s."), { names: listNames(thinking) });
  return scene.dealer.cards.filter(Boolean).length > 1 ? gettext("It’s the dealer’s turn.") : gettext("Dealing…");
}

/** @param {Scene} scene */
function bettingText(scene) {
  if (scene.rounds_left === 0) return gettext("That was the last round.");
  const hasBet = (/** @type {Seat} */ seat) => seat.bet > 0 || seat.sealed;
  if (!scene.seats.length) return gettext("Nobody has sat down yet.");
  if (scene.opening === "gathering")
    return scene.deadline ? gettext("The clock was called, so the game is about to start.") : gettext("Waiting for the host to start.");
  const awaited = scene.seats.filter((seat) => !hasBet(seat) && !seat.away && !seat.out);
  if (awaited.length && awaited.length <= NAMES_LISTED && scene.seats.some(hasBet)) {
    return interpolate(gettext("Waiting for %(names)s to bet."), { names: listNames(awaited) });
  }
  return gettext("Place your bets.");
}

/** @param {import("./protocol.js").SideBets} [side] What each side bet that has been decided won or lost. */
export function sideResults(side = {}) {
  return Object.entries(side).flatMap(([kind, { combination, net }]) => {
    const made = combination ? ` (${LABELS.combinations[combination]})` : "";
    return net === null ? [] : `${LABELS.side_bets[kind]} ${formatNet(net)}${made}`;
  });
}

/** @type {(amount: number, side: number) => string} A bet, and the side bets that go with it. */
export const stakesText = (amount, side) => formatChips(amount) + (side ? ` + ${formatChips(side)}` : "");
