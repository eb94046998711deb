/** What this browser remembers between visits. Where storage is blocked, it lasts until the page closes. */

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
    // The change still holds for this page.
  }
}
