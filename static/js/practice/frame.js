/** What every practice page has: the button that opens a table of one's own. */

import { find } from "../common/dom.js";
import { preferences } from "../common/preferences.js";

export function setUpOwnTable() {
  const form = find("#practice-table", HTMLFormElement);
  find("[name=name]", HTMLInputElement, form).value = preferences.name;
  find("[name=face]", HTMLInputElement, form).value = preferences.face;
}
