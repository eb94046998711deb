/** The shapes of what a tournament's socket sends, as docs/protocol.md describes them. */

/** @import { Person, Rules } from "../table/protocol.js" */

/**
 * @typedef {object} Entrant
 * @property {string} player
 * @property {string} name
 * @property {string} face
 * @property {boolean} bot
 * @property {number} stack
 * @property {boolean} out
 * @property {boolean} removed
 * @property {string | null} table
 * @property {number | null} rank
 * @property {number | null} behind
 * @property {number | null} final
 * @property {number | null} place
 */

/** @typedef {{code: string, stage: "heats" | "finals", number: number, played: number, finished: boolean}} StageTable */

/**
 * @typedef {object} Tournament
 * @property {number} version
 * @property {number} now
 * @property {string} code
 * @property {string} name
 * @property {"gathering" | "heats" | "finals" | "finished" | "cancelled"} phase
 * @property {string | null} host
 * @property {string | null} owner
 * @property {number} rounds
 * @property {number} minutes
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {"host" | "operator" | null} paused_by
 * @property {"host" | "operator" | "expiry" | null} cancelled_by
 * @property {number | null} resumes_at
 * @property {number | null} break_ends_at
 * @property {boolean} delayed
 * @property {string | null} rematch
 * @property {boolean} playing_again
 * @property {string[]} muted
 * @property {string[]} connected
 * @property {Person[]} barred
 * @property {(Person & {face: string})[]} guests
 * @property {StageTable[]} tables
 * @property {Entrant[]} entrants
 */

export {};
