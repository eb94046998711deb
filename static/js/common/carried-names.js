/** A screen that moves on from a table notes its names, so that the next page can say who did not come along. */

import { keepInTab, keptInTab } from "./tab-storage.js";

/** @type {Set<string>} Pages ask each time that they are drawn. */
const askedAbout = new Set();

/** @type {(code: string, names: string[]) => void} */
export function carryNamesTo(code, names) {
  keepInTab("names", { code, names });
}

/** @type {(code: string, present: {name: string}[]) => {name: string}[]} Only the first call gives any. */
export function takeNamesLeftBehind(code, present) {
  if (askedAbout.has(code)) return [];
  askedAbout.add(code);
  /** @type {{code: string, names: string[]} | null} */
  const carried = keptInTab("names");
  if (carried?.code !== code) return [];
  keepInTab("names", null);
  return carried.names.filter((name) => !present.some((each) => each.name === name)).map((name) => ({ name }));
}
