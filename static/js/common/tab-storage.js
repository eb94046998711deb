/** Notes that one page leaves for the next in the same tab. Where storage is blocked, they are not kept. */

/** @type {(name: string, value: unknown) => void} Null removes the note. */
export function keepInTab(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(`blackjack.${name}`);
    else sessionStorage.setItem(`blackjack.${name}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or full.
  }
}

/** @type {(name: string) => any} Null if there is no such note. */
export function keptInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`blackjack.${name}`) ?? "null");
  } catch {
    return null;
  }
}
