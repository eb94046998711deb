/** Who is seated, watching or barred, with a Manage button beside each for the host. */

import { element, find, nameElement } from "../../common/dom.js";
import { faceElement } from "../../common/faces.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { reservedSeats } from "../seat-rules.js";
import { seatTags } from "../seat-tags.js";
import { personName } from "../words.js";

/** @import { Session, View } from "../session.js" */
/** @typedef {{player: string, name: string, face?: string, sitting?: number, tags: [kind: string, text: string][]}} Entry */

/** @type {(view: View) => Entry[]} */
function entriesOf(view) {
  const { scene } = view;
  const barred = new Map(scene.barred.map(({ player, name }) => [player, name]));
  /** @type {Entry[]} */
  const entries = scene.seats.map((seat) => ({
    player: seat.player,
    name: seat.name,
    face: seat.face,
    sitting: seat.sitting,
    tags: seatTags(seat, view),
  }));
  for (const player of new Set([...scene.guests.map((guest) => guest.player), ...scene.watchers, ...barred.keys()])) {
    /** @type {Entry["tags"]} */
    const tags = [];
    const guest = scene.guests.find((other) => other.player === player);
    if (guest?.queued) tags.push(["watching", gettext("In the queue")]);
    else if (reservedSeats({ scene, player }).length) tags.push(["watching", gettext("Waiting for a seat")]);
    else if (scene.watchers.includes(player)) tags.push(["watching", gettext("Watching")]);
    if (barred.has(player)) tags.push(["offline", gettext("Barred")]);
    if (player === scene.host) tags.push(["host", gettext("Host")]);
    entries.push({ player, name: guest?.name || barred.get(player) || personName(scene, player), face: guest?.face, tags });
  }
  for (const { player, tags } of entries) {
    if (player === scene.owner && player !== scene.host) tags.push(["host", gettext("Owner")]);
    if (scene.muted.includes(player) && !barred.has(player)) tags.push(["away", gettext("Muted")]);
    if (player === view.player) tags.unshift(["you", gettext("You")]);
  }
  return entries;
}

/** @type {(session: Session, manage: (entry: Entry) => void) => void} */
export function setUpPeople(session, manage) {
  const list = find("#people-list", HTMLElement);
  let drawn = "";
  session.changed.listen((view) => {
    const entries = entriesOf(view);
    const managing = view.hosting && !view.scene.closed;
    const wanted = JSON.stringify([entries, managing, view.scene.screens.length]);
    if (wanted === drawn) return;
    drawn = wanted;
    const items = entries.map((entry) => {
      const { player, name, face, tags } = entry;
      const label = interpolate(gettext("Manage %(name)s"), { name });
      const button = element(
        "button",
        { class: "button button--small", type: "button", "aria-label": label },
        gettext("Manage"),
      );
      button.addEventListener("click", () => manage(entry));
      const badges = tags.map(([kind, text]) => element("span", { class: `tag tag--${kind}` }, text));
      return element(
        "li",
        {},
        element("p", {}, face && faceElement(face), nameElement(name), ...badges),
        managing && player !== view.player && player !== view.scene.owner && button,
      );
    });
    const screens = view.scene.screens.map(() => element("li", {}, element("p", {}, gettext("TV view"))));
    list.replaceChildren(...items, ...screens);
  });
}
