/** What the host can do about one person or bot. */

import { find, setText } from "../../common/dom.js";
import { closeIfAccepted, commandButtons, dialogNamed, openDialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @returns {(player: string, name: string) => void} opens the dialog
 */
export function setUpPersonDialog(session) {
  const dialog = dialogNamed("person");
  let player = "";
  /** @type {(name: string, type: string, fields?: Record<string, boolean>) => ReturnType<typeof commandButtons>} */
  const personCommand = (name, type, fields) =>
    commandButtons(name, () => closeIfAccepted(session.command(type, { player, ...fields })));
  const offerMute = personCommand("mute", "mute", { muted: true });
  const offerUnmute = personCommand("unmute", "mute", { muted: false });
  const offerRemove = personCommand("remove", "remove");
  const offerBar = personCommand("bar", "remove", { bar: true });
  const offerUnbar = personCommand("unbar", "unbar");
  const offerHosting = personCommand("pass_host", "pass_host");

  session.changed.listen(({ scene, hosting }) => {
    const seat = scene.seats.find((other) => other.player === player);
    const barred = scene.barred.some((other) => other.player === player);
    const present = Boolean(seat) || scene.watchers.includes(player);
    const person = !seat?.bot;
    if (!hosting || !(present || barred)) dialog.close();
    offerMute(person && !scene.muted.includes(player));
    offerUnmute(scene.muted.includes(player));
    offerRemove(Boolean(seat));
    offerBar(person && !barred);
    offerUnbar(barred);
    offerHosting(person && present && !barred);
  });

  return (chosen, name) => {
    player = chosen;
    setText(find("h2", HTMLElement, dialog), name);
    session.redraw();
    openDialog("person");
  };
}
