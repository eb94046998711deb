/** Help, as a sheet over the table, and the way into the three practice hands. */

import { commandButtons, dialogNamed, openDialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function setUpHelp(session) {
  commandButtons("help", () => openDialog("help"));
  // Most players never open the lessons, so their code is run only now.
  commandButtons("lessons", async () => (await import("./lessons.js")).startLessons());
  session.connection.helloReceived.listen(({ rules }) => {
    /** @type {Record<string, unknown>} */
    const applies = { ...rules, split: rules.max_hands > 1 };
    for (const row of dialogNamed("help").querySelectorAll("[data-rule]"))
      row.toggleAttribute("hidden", !applies[row.getAttribute("data-rule") ?? ""]);
  });
}
