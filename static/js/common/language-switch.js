/** Changing the language loads the page again, which must not empty a form that is half filled in. */

import { keepInTab, keptInTab } from "./tab-storage.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const NOTE = "fields";

const fields = () => [.../** @type {NodeListOf<Field>} */ (document.querySelectorAll("main form :is(input:not([type=hidden], [readonly]), select)"))];
const folds = () => [...document.querySelectorAll("details")];

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
const keyOf = (field) => `${field.id} ${field.name} ${isTicked(field) ? field.value : ""}`;

/** @param {Field} field */
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);

/** Call it after the page has put its own first values in the fields. */
export function keepFieldsOverLanguageSwitch() {
  const kept = keptInTab(NOTE);
  keepInTab(NOTE, null);
  const isForThisPage = kept?.path === location.pathname;
  if (isForThisPage) folds().forEach((fold, index) => (fold.open = Boolean(kept.opened[index])));
  for (const field of isForThisPage ? fields() : []) {
    const value = kept.values[keyOf(field)] ?? valueOf(field);
    if (value === valueOf(field)) continue;
    if (isTicked(field)) field.checked = value;
    else field.value = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  document.querySelector(".language-switch")?.addEventListener("submit", () => {
    const values = Object.fromEntries(fields().map((field) => [keyOf(field), valueOf(field)]));
    keepInTab(NOTE, { path: location.pathname, values, opened: folds().map(({ open }) => open) });
  });
}
