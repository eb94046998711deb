/** What the page offers about seats. The server decides; this only keeps the page from offering what it would refuse. */

import { gettext } from "../common/i18n.js";

/** @import { View } from "./session.js" */

/** @param {View} view */
export function isBarred({ scene, player }) {
  return scene.barred.some((barred) => barred.player === player);
}

/** @param {View} view This browser's entry among the watchers who have given a name. */
export function ownGuest({ scene, player }) {
  return scene.guests.find((guest) => guest.player === player);
}

/** @param {View} view Only the lack of a free seat keeps this watcher from sitting down. */
export function canQueue(view) {
  return !view.mine.length && isFull(view) && (!view.scene.locked || view.hosting) && !view.scene.closed && !view.scene.tournament && !isBarred(view);
}

/**
 * Bots do not count, because they give up their seats.
 * @param {View} view
 */
export function isFull({ scene, rules }) {
  return scene.seats.filter((seat) => !seat.bot || seat.reserved_for).length >= rules.seats;
}

/**
 * Why this browser cannot take a seat now, or "" if it may try.
 * @param {View} view
 */
export function whyNoSeat(view) {
  const { scene, rules, mine, hosting } = view;
  if (isBarred(view) && !scene.tournament) return gettext("You are barred from sitting. You can still watch.");
  if (scene.closed) return gettext("This table is closed.");
  if (scene.tournament) return mine.length ? gettext("You cannot cover the minimum bet, so you are out.") : gettext("You are watching.");
  if (scene.locked && mine.every((seat) => seat.leaving) && !hosting)
    return gettext("The table is locked. You can still watch.");
  if (mine.length >= rules.seats_per_player) return gettext("This screen has as many seats as the table allows.");
  return isFull(view) ? gettext("The table is full. You can watch until a seat opens.") : "";
}

/** @param {View} view */
export function canCallClock(view) {
  const { scene, mine, hosting } = view;
  const onPause = scene.paused_by === "host" && scene.resumes_at === null && mine.length > 0 && !hosting;
  // The host need not have a seat.
  const onStart = scene.opening === "gathering" && !scene.paused_by && scene.deadline === null && mine.some((seat) => seat.bet) && !hosting;
  return onPause || onStart || untimedSeats(view).length > 0;
}

/**
 * The other people whom the table would wait for without limit, on whom this player may call the clock.
 * @param {View} view
 */
export function untimedSeats({ scene, mine }) {
  if (!mine.length || scene.paused_by || scene.opening === "gathering") return [];
  const others = scene.seats.filter((seat) => !seat.bot && !mine.includes(seat));
  if (scene.phase !== "betting") return others.filter((seat) => seat.prompt !== null && seat.deadline === null);
  const isWaiting = scene.deadline === null && mine.some((seat) => seat.bet);
  return isWaiting ? others.filter((seat) => !seat.bet && !seat.away) : [];
}

/** @param {View} view Whoever has not been dealt in by now will not be. */
export function isLastRoundDealt({ scene }) {
  return scene.rounds_left === 0 || (scene.rounds_left === 1 && scene.phase !== "betting");
}

/** @param {Pick<View, "scene" | "player">} view The bots' seats that this player's names get when the round ends. */
export function reservedSeats({ scene, player }) {
  return scene.seats.filter((seat) => seat.reserved_for?.player === player);
}
