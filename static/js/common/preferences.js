/** The player's settings, kept in localStorage. Where that is blocked, they last until the page closes. */

const DEFAULTS = { name: "", sound: true, keys: true, panel: true };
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
