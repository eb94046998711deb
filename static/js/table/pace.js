/** How long each event takes to show. The numbers come from the server: see tables/engine/pacing.py. */

import { find } from "../common/dom.js";

/** @import { TableEvent } from "./protocol.js" */

/**
 * @typedef {object} Pace The timings that this page reads, in milliseconds.
 * @property {number} bet_ms
 * @property {number} card_ms
 * @property {number} quick_card_ms
 * @property {number} split_ms
 * @property {number} peek_ms
 * @property {number} reveal_ms
 * @property {number} dealer_draw_ms
 * @property {number} results_ms
 * @property {number} longest_ms
 * @property {number} called_clock_ms
 */

/** @type {Pace} */
export const PACE = JSON.parse(find("#pace", HTMLScriptElement).text);

/**
 * How long to wait after showing an event that moves a card or a chip.
 * @param {TableEvent} event
 * @param {TableEvent | undefined} next the event after it in the same frame
 * @param {string} turns
 */
export function holdAfter(event, next, turns) {
  if (event.type === "bet") return next?.type === "deal" ? PACE.bet_ms : 0;
  if (event.type === "deal") return 0;
  if (event.type === "peek") return PACE.peek_ms;
  // Pause before the hole card is turned over too, so that the last player's card can be read. The server
  // adds no time for this pause, but it is shorter than the time allowed for the results, which always follow.
  if (event.type === "reveal" || next?.type === "reveal" || (next?.type === "dealer_card" && next.reason === "second_card")) return PACE.reveal_ms;
  if (event.type === "dealer_card" && event.reason) return PACE.dealer_draw_ms;
  if (turns === "together" && event.type !== "dealer_card") return PACE.quick_card_ms;
  return event.type === "split" ? PACE.split_ms : PACE.card_ms;
}
