/** What a table is called. `Table.title` on the server gives the same. */

import { markName } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";

/** @type {(name: string, ownerName: string | undefined) => string} */
export function tableTitle(name, ownerName) {
  if (name) return markName(name);
  return ownerName ? interpolate(gettext("%(name)s’s table"), { name: ownerName }) : gettext("Game night");
}
