/** Random choices for exercises. Nothing is staked on them, so `Math.random` will do. */

/** @type {<T>(items: readonly T[]) => T} */
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @type {<T>(items: readonly T[]) => T[]} */
export const shuffled = (items) =>
  items.map((item) => ({ item, key: Math.random() })).sort((one, other) => one.key - other.key).map(({ item }) => item);
