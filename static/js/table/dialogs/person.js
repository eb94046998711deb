/** What the host can do about one person or bot. */

import { find, markName, setText } from "../../common/dom.js";
import { gettext, interpolate, listNames } from "../../common/i18n.js";
import { reservedSeats } from "../seat-rules.js";
import { askToConfirm } from "./confirm.js";
import { closeIfAccepted, commandButtons, dialogNamed, openDialog } from "./dialogs.js";

/** @import { Session, View } from "../session.js" */
/** @typedef {{player: string, name: string, sitting?: number}} Chosen */

/**
 * @param {Session} session
 * @returns {(chosen: Chosen) => void} opens the dialog
 */
export function setUpPersonDialog(session) {
  const dialog = dialogNamed("person");
  /** @type {Chosen} */
  let chosen = { player: "", name: "" };
  /** @type {(type: string, fields?: Record<string, unknown>) => ReturnType<Session["command"]>} */
  const send = (type, fields) => session.command(type, { player: chosen.player, ...fields });
  // Someone in the queue has no sitting yet, and may get one while the dialog is open.
  const chosenSeat = () =>
    session.view?.scene.seats.find(
      ({ player, sitting, name }) => player === chosen.player && (chosen.sitting ? sitting === chosen.sitting : name === chosen.name),
    );
  const isPresent = (/** @type {View["scene"]} */ { watchers }) => Boolean(chosenSeat()) || watchers.includes(chosen.player);
  const offerMute = commandButtons("mute", () => closeIfAccepted(send("mute", { muted: true })));
  const offerUnmute = commandButtons("unmute", () => closeIfAccepted(send("mute", { muted: false })));
  const offerRemove = commandButtons("remove", () => closeIfAccepted(send("remove", { seat: chosenSeat()?.seat })));
  const offerUnbar = commandButtons("unbar", () => closeIfAccepted(send("unbar")));
  const offerHosting = commandButtons("pass_host", () => {
    const { view } = session;
    if (view?.scene.owner !== view?.player) return closeIfAccepted(send("pass_host"));
    askToConfirm(session, ({ scene, hosting }) => hosting && isPresent(scene) && ({
      title: interpolate(gettext("Give the table to %(name)s?"), { name: chosen.name }),
      text: gettext("They become its owner and host, and only they can give it back."),
      yes: { label: gettext("Give the table"), run: () => send("pass_host") },
    }));
  });
  const offerBar = commandButtons("bar", () => {
    const bar = () => send("remove", { bar: true });
    const sharing = () => session.view?.scene.seats.map((seat) => seat.reserved_for ?? seat).filter(({ player }) => player === chosen.player) ?? [];
    if (sharing().length < 2) return closeIfAccepted(bar());
    askToConfirm(session, ({ hosting }) => hosting && sharing().length > 0 && ({
      title: interpolate(gettext("Remove and bar %(names)s?"), { names: listNames(sharing()) }),
      text: sharing().length > 1 ? gettext("They share one screen, and a bar applies to the whole screen.") : "",
      yes: { label: sharing().length > 1 ? gettext("Remove and bar all") : gettext("Remove and bar"), run: bar },
    }));
  });

  session.changed.listen(({ scene, hosting, player }) => {
    const seat = chosenSeat();
    const barred = scene.barred.some((other) => other.player === chosen.player);
    const present = isPresent(scene);
    const queued = scene.guests.some((guest) => guest.player === chosen.player && guest.queued);
    const isReserved = reservedSeats({ scene, player: chosen.player }).length > 0;
    const person = !seat?.bot;
    if (!hosting || !(present || barred || queued)) dialog.close();
    offerMute(person && !scene.muted.includes(chosen.player));
    offerUnmute(scene.muted.includes(chosen.player));
    offerRemove(Boolean(seat) || queued || isReserved, !seat?.leaving);
    offerBar(person && !barred);
    offerUnbar(barred);
    offerHosting(person && !barred && (scene.owner === player ? present : Boolean(seat)));
  });

  return (person) => {
    chosen = person;
    setText(find("h2", HTMLElement, dialog), markName(person.name));
    session.redraw();
    openDialog("person");
  };
}
