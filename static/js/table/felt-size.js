/** Tells the stylesheets how large the felt is. Safari has container queries only from version 16. */

import { layout, remInPixels } from "./layout.js";

// The least heights on an upright phone, in rem. Split hands have their captions under them.
const FRIENDS_ROW = 3.5;
const OWN_SEAT = 4.25;
const OWN_SPLIT_SEAT = 5.75;
// Sideways, all friends are in one taller row, and there is room for captions beside split hands too.
const SIDEWAYS_SEATS = 6 + OWN_SEAT;

/**
 * @param {HTMLElement} felt
 * @param {HTMLElement} seats
 * @returns {(friendsRows: number, hasSplit: boolean) => void} call it to say what the seats must hold
 */
export function trackFeltSize(felt, seats) {
  let seatsNeed = 0;
  const measure = () => {
    const { width, height } = felt.getBoundingClientRect();
    if (!width) return;
    felt.style.setProperty("--measured-width", `${width}px`);
    felt.style.setProperty("--measured-height", `${height}px`);
    const rem = remInPixels();
    // When the page scrolls, the felt grows to hold what is on it, so it is never short of room.
    const room = layout.name === "scrolling" ? Infinity : height;
    const isShortest = room < (layout.name === "sideways" ? 16 : 16.75) * rem;
    felt.classList.toggle("felt--short", room < 33 * rem);
    felt.classList.toggle("felt--shorter", room < 31 * rem);
    felt.classList.toggle("felt--cramped", room < 28 * rem && width < 30 * rem);
    felt.classList.toggle("felt--shortest", isShortest);
    const need = { upright: seatsNeed, sideways: SIDEWAYS_SEATS, wide: 0, scrolling: 0 }[layout.name ?? "wide"];
    felt.classList.toggle("felt--one-hand", isShortest || seats.offsetHeight < need * rem);
  };
  const observer = new ResizeObserver(measure);
  observer.observe(felt);
  observer.observe(seats);
  return (friendsRows, hasSplit) => {
    const before = seatsNeed;
    seatsNeed = friendsRows * FRIENDS_ROW + (hasSplit ? OWN_SPLIT_SEAT : OWN_SEAT);
    if (seatsNeed !== before) measure();
  };
}
