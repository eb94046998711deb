/**
 * A scene is what the page shows at one moment. One frame from the server can cover many steps, such as the
 * dealer's whole hand, so this turns its events into a scene for each step. The scenes only copy what the
 * events say; no rule of the game is applied here.
 */

import { holdAfter } from "./pace.js";

/** @import { Frame, SealedBet, Seat, SideBets, TableEvent } from "./protocol.js" */
/** @typedef {Seat & {net: number | null}} SceneSeat `net` is the last round's profit, until the next deal. */
/** @typedef {Omit<Frame, "seats"> & {seats: SceneSeat[], peeked: boolean}} Scene `peeked` and found no blackjack. */
/** @typedef {{scene: Scene, frame: Frame, events: TableEvent[], holdMs: number, precedesDeal?: boolean}} Step */

const UNASKED = { prompt: null, deadline: null, actions: [] };

/** @param {SideBets} [side] */
export const sideTotal = (side = {}) => Object.values(side).reduce((sum, { amount }) => sum + amount, 0);

/**
 * The scene once all of a frame's events have been shown. A settled round stays on the felt until the next deal.
 * @param {Frame} frame
 * @returns {Scene}
 */
export function sceneOf(frame) {
  const { result } = frame;
  const seats = frame.seats.map((seat) => {
    const played = result?.seats.find((other) => other.sitting === seat.sitting);
    return { ...seat, hands: played?.hands ?? seat.hands, side: seat.bet ? seat.side : played?.side, net: played?.net ?? null };
  });
  return { ...frame, seats, dealer: result?.dealer ?? frame.dealer, peeked: frame.phase === "playing" && frame.dealer.cards[0] === null };
}

/** @type {(frame: Frame, bet: SealedBet) => Frame} The frame as the owner of a sealed bet may see it. */
export function withSealedBet(frame, { seat: number, amount }) {
  const seats = frame.seats.map((seat) => (seat.seat === number ? { ...seat, bet: amount, stack: seat.stack - amount } : seat));
  return { ...frame, seats };
}

/**
 * @param {Scene} before
 * @param {Frame} frame
 * @returns {Step[]} the last of which shows `sceneOf(frame)`
 */
export function stepsTo(before, frame) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {TableEvent[]} */
  let events = [];
  let scene = withImmediateChanges(before, frame);
  for (const [index, event] of frame.events.entries()) {
    events.push(event);
    const next = after(scene, event);
    if (!next) continue;
    scene = next;
    const precedesDeal = frame.events.slice(index + 1).some(({ type }) => type === "deal");
    steps.push({ scene, frame, events, holdMs: holdAfter(event, frame.events[index + 1], before.turns), precedesDeal });
    events = [];
  }
  return [...steps, { scene: sceneOf(frame), frame, events, holdMs: 0 }];
}

/** @type {(scene: Scene, frame: Frame) => Scene} An ended prompt, its timeout and a return from being away wait for no cards. */
function withImmediateChanges(scene, frame) {
  const seats = scene.seats.map((seat) => {
    const now = frame.seats.find(({ sitting }) => sitting === seat.sitting);
    const hasEnded = seat.prompt !== null && seat.prompt !== now?.prompt;
    const hasComeBack = now?.away === false && { away: false, timed_out: null };
    return { ...seat, ...(hasEnded && { ...UNASKED, timed_out: now?.timed_out ?? null }), ...hasComeBack };
  });
  return { ...scene, seats };
}

/** @type {(scene: Scene, event: TableEvent) => Scene | null} Null if the event moves no card or chip. */
function after(scene, event) {
  switch (event.type) {
    case "bet":
      return withSeat(scene, event.seat, (seat) => ({
        bet: event.amount,
        side: event.side,
        stack: seat.stack + seat.bet + (seat.bet && sideTotal(seat.side)) - event.amount - sideTotal(event.side),
      }));
    case "deal": {
      const seats = scene.seats.map((seat) => {
        const bet = event.bets.find((each) => each.seat === seat.seat)?.amount ?? 0;
        return { ...seat, bet, stack: seat.stack + seat.bet - bet, side: bet ? seat.side : undefined, sealed: false, hands: [], net: null };
      });
      const dealer = { cards: [], total: 0, soft: false };
      return { ...scene, seats, dealer, phase: "playing", opening: null, deadline: null, result: null, voided: null };
    }
    case "card":
      return withSeat(scene, event.seat, ({ hands }) => ({
        hands: [...hands.slice(0, event.hand), event, ...hands.slice(event.hand + 1)],
      }));
    case "split":
      return withSeat(scene, event.seat, () => ({ hands: event.hands }));
    case "dealer_card":
      return { ...(event.reason ? withNoTurn(scene) : scene), dealer: event };
    case "reveal":
      return { ...withNoTurn(scene), dealer: event };
    case "peek":
      return { ...withNoTurn(scene), phase: "playing", peeked: !event.blackjack };
    default:
      return null;
  }
}

/** @type {(scene: Scene, number: number, change: (seat: Seat) => Partial<Seat>) => Scene} */
function withSeat(scene, number, change) {
  const seats = scene.seats.map((seat) => (seat.seat === number ? { ...seat, ...change(seat) } : seat));
  return { ...scene, seats };
}

/** @param {Scene} scene */
function withNoTurn(scene) {
  return { ...scene, seats: scene.seats.map((seat) => ({ ...seat, hand: null })) };
}
