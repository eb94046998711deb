/** What every page but a table's does about the page before it and the one after. It runs after the page's own script. */

import { carryInputToNextPage, inputFromLastPage } from "./carried-input.js";
import { submitOnce } from "./forms.js";
import { keepFieldsOverLanguageSwitch } from "./language-switch.js";
import { aroundTap, raiseShield } from "./tap-shield.js";

/** The second half of a double tap must press no button here. A link changes nothing, and may be meant, as Older is. */
function shieldCarriedTap() {
  const tap = inputFromLastPage();
  if (tap?.kind !== "tap" || document.elementFromPoint(tap.x, tap.y)?.closest("a")) return;
  raiseShield(aroundTap(tap.x, tap.y));
}

for (const form of document.forms) if (form.matches("main [method=post]")) submitOnce(form);
keepFieldsOverLanguageSwitch();
shieldCarriedTap();
carryInputToNextPage();
