/** What the practice pages remember in this browser. Where storage is blocked, it lasts until the page closes. */

/** @type {<T>(name: string, otherwise: T) => T} */
export function load(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`blackjack.practice.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function save(name, value) {
  try {
    localStorage.setItem(`blackjack.practice.${name}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or full.
  }
}
