/** Countdowns, by the server's clock. */

import { PACE } from "./pace.js";

/** @import { SceneSeat } from "./scene.js" */
/** @import { Session, View } from "./session.js" */

const TICK_MS = 250;

/**
 * Calls `draw` on every change, and several times a second while a timer runs.
 * @param {Session} session
 * @param {(view: View, now: number) => void} draw
 */
export function onTick(session, draw) {
  let timer = 0;
  session.changed.listen((view) => {
    const tick = () => draw(view, session.connection.now());
    clearInterval(timer);
    tick();
    if (view.scene.deadline || view.scene.resumes_at || view.scene.seats.some((seat) => seat.deadline))
      timer = window.setInterval(tick, TICK_MS);
  });
}

/**
 * The time that a seat has to answer or, without a seat, whichever timer is running.
 * @param {View} view
 * @param {SceneSeat | null} seat
 * @param {number} now
 */
export function timeLeft({ scene, rules, online, mine }, seat, now) {
  // Offline, the deadline that we hold may have been moved or met.
  if (!online) return null;
  if (scene.resumes_at) return seat ? null : countdownTo(scene.resumes_at, PACE.called_clock_ms / 1000, now);
  const betting = scene.phase === "betting";
  if (betting && seat && (seat.bet || seat.sealed || seat.away || seat.out)) return null;
  // The deal does not wait for those who are away, so the time left to bet is not theirs.
  if (betting && (mine.length ? mine : scene.seats.filter(({ bot }) => !bot)).every(({ away, out }) => away || out)) return null;
  // A tournament stands for a seat that is away as soon as the others are done, however much time it has left.
  if (scene.tournament && seat?.away) return null;
  const deadline = betting ? scene.deadline : (seat ?? scene.seats.find((other) => other.deadline))?.deadline;
  if (!deadline) return null;
  return countdownTo(deadline, (betting ? rules.bet_seconds : rules.turn_seconds) || PACE.called_clock_ms / 1000, now);
}

/**
 * A deadline includes extra time for animations, so the countdown is capped at the seconds that are allowed.
 * @type {(deadline: number, allowed: number, now: number) => {seconds: number, share: number}}
 */
function countdownTo(deadline, allowed, now) {
  const seconds = Math.max(0, deadline - now) / 1000;
  return { seconds: Math.ceil(Math.min(seconds, allowed)), share: Math.min(1, seconds / allowed) };
}
