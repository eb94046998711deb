/** Whose turn it is in a scene. */

/** @import { Scene, SceneSeat } from "./scene.js" */

/**
 * The seat whose hand is being played, including while its new card is being animated and it has no prompt.
 * There is none if everyone plays at once.
 * @param {Scene} scene
 */
export function activeSeat(scene) {
  return scene.turns === "in_order" ? thinkingSeats(scene)[0] : undefined;
}

/** @type {(scene: Scene, seat: SceneSeat) => boolean} When seats play one at a time, this one's turn is still to come. */
export function playsLater(scene, seat) {
  const turnOf = (/** @type {SceneSeat} */ each) => (scene.order.length ? scene.order.indexOf(each.seat) : each.seat);
  const active = activeSeat(scene);
  return active !== undefined && turnOf(active) < turnOf(seat);
}

/** @param {Scene} scene */
export function thinkingSeats(scene) {
  return scene.phase === "playing" ? scene.seats.filter((seat) => seat.hand !== null) : [];
}

/** @type {(scene: Scene, mine: SceneSeat[]) => SceneSeat | undefined} */
export function nextToPlay(scene, mine) {
  const inRound = mine.filter((seat) => seat.bet);
  const turn = activeSeat(scene)?.seat ?? (scene.dealer.cards[0] && scene.dealer.cards[1] ? Infinity : 0);
  return (
    thinkingSeats(scene).find((seat) => mine.includes(seat)) ??
    mine.find((seat) => seat.prompt !== null) ??
    inRound.find((seat) => seat.seat >= turn) ??
    inRound.at(-1) ??
    mine.at(0)
  );
}
