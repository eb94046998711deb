/** The player's settings, kept in localStorage. Where that is blocked, they last until the page closes. */

const DEFAULTS = {
  name: "",
  face: "",
  sound: true,
  keys: true,
  panel: true,
  /** @type {string[]} The moves that need no caption any more, and "soft" once a soft hand has been played. */
  learned: [],
  /** @type {{rules: object, listed: boolean} | null} What this browser last created a table with. */
  hosting: null,
};
const KEY = "blackjack.table";

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...load() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is blocked or full. The change still applies until the page closes.
  }
}
