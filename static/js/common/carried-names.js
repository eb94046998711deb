/** A screen that moves on from a table notes its names, so that the next page can say who did not come along. */

const KEY = "blackjack.names";
// Pages ask each time that they are drawn.
let isTaken = false;

/** @type {(code: string, names: string[]) => void} */
export function carryNamesTo(code, names) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ code, names }));
  } catch {
    // Storage is blocked.
  }
}

/** @type {(code: string, present: {name: string}[]) => {name: string}[]} Only the first call gives any. */
export function takeNamesLeftBehind(code, present) {
  if (isTaken) return [];
  isTaken = true;
  try {
    /** @type {{code: string, names: string[]} | null} */
    const carried = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (carried?.code !== code) return [];
    sessionStorage.removeItem(KEY);
    return carried.names.filter((name) => !present.some((each) => each.name === name)).map((name) => ({ name }));
  } catch {
    return [];
  }
}
