/**
 * Keeps what the verifier has seen of each table in localStorage, so that it survives a refresh.
 * Where storage is blocked, it lasts until the page closes.
 */

/** @import { SeenShoe } from "./check.js" */
/** @typedef {{status: "pending" | "verified" | "mismatch" | "lost", commitment: string}} Verdict */

/**
 * @typedef {object} Observations
 * @property {string} code
 * @property {{version: number, round: number, commitment: string} | null} last the newest frame
 * @property {SeenShoe[]} shoes those still to be checked, oldest first
 * @property {Verdict | null} verdict the first mismatch if there was one, otherwise the latest verdict
 */

const KEY = "blackjack.shuffles.1";
const REMEMBERED_TABLES = 8;

/** @returns {Observations[]} */
function stored() {
  try {
    const tables = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return tables.filter((/** @type {Observations} */ each) => each.shoes.length >= 0);
  } catch {
    return [];
  }
}

/** @type {(code: string) => Observations} */
export function loadObservations(code) {
  return stored().find((observations) => observations.code === code) ?? { code, last: null, shoes: [], verdict: null };
}

/** @param {Observations} observations */
export function saveObservations(observations) {
  const others = stored().filter(({ code }) => code !== observations.code);
  try {
    localStorage.setItem(KEY, JSON.stringify([observations, ...others].slice(0, REMEMBERED_TABLES)));
  } catch {
    // Storage is blocked or full. The verifier carries on with its copy in memory.
  }
}
