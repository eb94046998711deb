/** Who leads the evening. The bar, the standings and the podium must agree. */

/** @import { Standing, Tally } from "./protocol.js" */

/** @type {(tally: Tally | undefined) => number} Someone who has played none has no place yet. */
export const handsPlayed = (tally) => (tally ? tally.wins + tally.pushes + tally.losses : 0);

/** @type {(net: number, players: Standing[]) => number} Equal results share a place. */
export function placeOf(net, players) {
  return 1 + players.filter((other) => other.net > net).length;
}
