/** Before the first deal: who has arrived, the invitation, and the host's Start. */

import { find, setText } from "../common/dom.js";
import { gettext, interpolate, ngettext } from "../common/i18n.js";

/** @import { Session, View } from "./session.js" */

/** @param {View} view */
function arrivalsText({ scene }) {
  const count = scene.seats.length;
  if (!count) return gettext("The table is set");
  return interpolate(ngettext("%(count)s player is here", "%(count)s players are here", count), { count });
}

/** @param {View} view */
function nextStepText({ scene, hosting }) {
  if (scene.deadline) return gettext("The clock was called, so the game is about to start.");
  if (hosting && scene.locked) return gettext("The table is locked. Start when everyone is here.");
  if (hosting) return gettext("Send friends the link, and start when everyone is here.");
  const present = [...scene.watchers, ...scene.seats.filter(({ connected }) => connected).map(({ player }) => player)];
  if (scene.host && !present.includes(scene.host))
    return gettext("The host is not here. After two minutes, a seated player can start instead.");
  const seat = scene.seats.find(({ player }) => player === scene.host);
  if (!seat) return gettext("The host starts the game when everyone is here.");
  return interpolate(gettext("%(name)s starts the game when everyone is here."), { name: seat.name });
}

/** @param {Session} session */
export function setUpGathering(session) {
  const root = find("#gathering", HTMLElement);
  const start = root.querySelector("#start");
  start?.addEventListener("click", () => session.command("start"));
  session.changed.listen((view) => {
    const { scene, hosting, focus } = view;
    root.hidden = scene.opening !== "gathering";
    if (root.hidden) return;
    setText(find("h2", HTMLElement, root), arrivalsText(view));
    setText(find("p", HTMLElement, root), nextStepText(view));
    // The gold button is the host's next step: sit down, then invite, then start.
    const hasCompany = scene.seats.some((seat) => seat.player !== view.player);
    start?.toggleAttribute("hidden", !hosting);
    start?.toggleAttribute("disabled", !scene.seats.length);
    start?.classList.toggle("button--primary", Boolean(focus) && hasCompany);
    root.querySelector('[data-command="invite"]')?.classList.toggle("button--primary", hosting && Boolean(focus) && !hasCompany);
  });
}
