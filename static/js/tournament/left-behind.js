/** The other names of a shared screen, which a table cannot take along to its tournament. */

import { takeNamesLeftBehind } from "../common/carried-names.js";
import { gettext, interpolate, listNames } from "../common/i18n.js";

/** @param {import("./feed.js").View} view What to tell that screen, or "". It is given once. */
export function takeLeftBehindWarning({ tournament: { code, entrants, phase }, own }) {
  const names = takeNamesLeftBehind(code, entrants);
  if (!own || !names.length) return "";
  const template =
    phase === "gathering"
      ? gettext("Bets are sealed here, so %(names)s must enter from a device of their own.")
      : gettext("The tournament began without %(names)s, since each player needs a device of their own.");
  return interpolate(template, { names: listNames(names) });
}
