/** The dialog in which a player or a watcher chooses a name and a face. */

import { find } from "../../common/dom.js";
import { colourClass, faceElement } from "../../common/faces.js";
import { remember } from "../../common/preferences.js";
import { DEFAULT_NAME, faceFor, ownName } from "../profile.js";
import { ownGuest } from "../seat-rules.js";
import { closeDialogs, openDialog } from "./dialogs.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @returns {(seat: Seat | undefined) => void} opens it for that seat, or for a watcher
 */
export function setUpProfile(session) {
  const form = find("#profile-form", HTMLFormElement);
  const nameField = find("#profile-name", HTMLInputElement);
  /** @type {Seat | undefined} */
  let seat;

  function chosenFace() {
    const fields = new FormData(form);
    return `${fields.get("colour")} ${fields.get("emblem")}`;
  }

  function drawPreview() {
    find("#profile-preview", HTMLElement).replaceChildren(faceElement(chosenFace()));
    find("#emblems", HTMLElement).className = `face-choices ${colourClass(chosenFace())}`;
  }

  form.addEventListener("change", drawPreview);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { view } = session;
    const profile = { name: nameField.value.trim(), face: chosenFace() };
    const { ok } = await (seat
      ? session.command("set_profile", { seat: seat.seat, ...profile })
      : session.command("watch", { ...profile, queue: Boolean(view && ownGuest(view)?.queued) }));
    if (!ok) return;
    const isOwn = !seat || view?.mine.length === 1 || seat.name === ownName();
    if (isOwn) remember(profile.name === DEFAULT_NAME ? { face: profile.face } : profile);
    closeDialogs();
  });

  return (chosen) => {
    seat = chosen;
    const person = chosen ?? (session.view && ownGuest(session.view));
    nameField.value = person?.name ?? ownName();
    const face = person?.face ?? faceFor(nameField.value, true) ?? "gold star";
    for (const part of face.split(" ")) find(`[value="${part}"]`, HTMLInputElement, form).checked = true;
    drawPreview();
    openDialog("profile");
  };
}
