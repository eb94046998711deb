/** The player's settings, kept in localStorage. Where that is blocked, they last until the page closes. */

const DEFAULTS = {
  name: "",
  face: "",
  /** Which saved profile the name and face were last taken from. */
  profile: "",
  sound: true,
  keys: true,
  panel: true,
  /** Say so at once when a move was a mistake. */
  corrections: false,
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
    // Only these, since another tab may have changed the others.
    localStorage.setItem(KEY, JSON.stringify({ ...load(), ...changes }));
  } catch {
    // Storage is blocked or full. The change still applies until the page closes.
  }
}

/** For a player who has deleted their data. */
export function forget() {
  remember({ name: "", face: "", profile: "", hosting: null });
}

// A profile saved on any device wins once. After that, a name chosen at a table here is kept until the next save.
const savedProfile = JSON.parse(document.querySelector("#saved-profile")?.textContent ?? "null");
if (savedProfile && savedProfile.profile !== preferences.profile) remember(savedProfile);
