/** A screen that moves on from a table notes its names, so that the next page can say who did not come along. */

import { keepInTab, keptInTab } from "./tab-storage.js";

// Pages ask each time that they are drawn.
let isTaken = false;

/** @type {(code: string, names: string[]) => void} */
export function carryNamesTo(code, names) {
  keepInTab("names", { code, names });
}

/** @type {(code: string, present: {name: string}[]) => {name: string}[]} Only the first call gives any. */
export function takeNamesLeftBehind(code, present) {
  if (isTaken) return [];
  isTaken = true;
  /** @type {{code: string, names: string[]} | null} */
  const carried = keptInTab("names");
  if (carried?.code !== code) return [];
  keepInTab("names", null);
  return carried.names.filter((name) => !present.some((each) => each.name === name)).map((name) => ({ name }));
}
