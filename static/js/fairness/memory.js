/** What the witness keeps across a refresh. Where storage is blocked, it lasts until the page closes. */

/** @import { SeenShoe } from "./check.js" */
/** @typedef {{status: "pending" | "verified" | "mismatch" | "lost", commitment: string}} Verdict */

/**
 * @typedef {object} Memory
 * @property {string} code
 * @property {{version: number, round: number, commitment: string} | null} last the newest frame
 * @property {SeenShoe[]} shoes those still to be checked, oldest first
 * @property {Verdict | null} verdict the latest, or else the first mismatch
 */

const KEY = "blackjack.shuffles.1";
const REMEMBERED_TABLES = 8;

/** @returns {Memory[]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter((/** @type {Memory} */ each) => each.shoes.length >= 0);
  } catch {
    return [];
  }
}

/** @type {(code: string) => Memory} */
export function recall(code) {
  return stored().find((memory) => memory.code === code) ?? { code, last: null, shoes: [], verdict: null };
}

/** @param {Memory} memory */
export function keep(memory) {
  const others = stored().filter(({ code }) => code !== memory.code);
  try {
    localStorage.setItem(KEY, JSON.stringify([memory, ...others].slice(0, REMEMBERED_TABLES)));
  } catch {
    // The page's own copy goes on.
  }
}
