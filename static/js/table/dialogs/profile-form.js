/** The dialog in which someone chooses a name and a face, at a table or in a tournament. */

import { find } from "../../common/dom.js";
import { colourClass, faceElement } from "../../common/faces.js";
import { faceFor, ownName } from "../profile.js";
import { closeIfAccepted, openDialog } from "./dialogs.js";

/** @typedef {{name: string, face: string}} Profile */

/**
 * @param {(profile: Profile) => Promise<boolean>} save true if it was accepted
 * @returns {(current: Profile | undefined) => void} opens the dialog
 */
export function setUpProfileForm(save) {
  const form = find("#profile-form", HTMLFormElement);
  const nameField = find("#profile-name", HTMLInputElement);

  function chosenFace() {
    const fields = new FormData(form);
    return `${fields.get("colour")} ${fields.get("emblem")}`;
  }

  function drawPreview() {
    find("#profile-preview", HTMLElement).replaceChildren(faceElement(chosenFace()));
    find("#emblems", HTMLElement).className = `face-choices ${colourClass(chosenFace())}`;
  }

  form.addEventListener("change", drawPreview);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeIfAccepted(save({ name: nameField.value.trim(), face: chosenFace() }).then((ok) => ({ ok })));
  });

  return (current) => {
    nameField.value = current?.name ?? ownName();
    const face = current?.face ?? faceFor(nameField.value, true) ?? "gold star";
    for (const part of face.split(" ")) find(`[value="${part}"]`, HTMLInputElement, form).checked = true;
    drawPreview();
    openDialog("profile");
  };
}
