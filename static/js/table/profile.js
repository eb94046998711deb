/** The names and faces that this player has used before. The server knows them even if this browser has forgotten. */

import { find } from "../common/dom.js";
import { preferences } from "../common/preferences.js";

/** @type {Map<string, string>} Faces by name, the likeliest to be the player's own first. */
const known = new Map(JSON.parse(find("#known-faces", HTMLScriptElement).text));

/** What Play now calls someone who has given no name. */
export const DEFAULT_NAME = find("#name", HTMLInputElement).dataset.defaultName;

export function ownName() {
  return preferences.name || ([...known.keys()].find((name) => name !== DEFAULT_NAME) ?? "");
}

/**
 * @param {string} name
 * @param {boolean} isOwn false for a friend who shares the screen
 * @returns {string | undefined} undefined if the table is to give one
 */
export function faceFor(name, isOwn) {
  return (isOwn && preferences.face) || known.get(name) || (isOwn ? known.get(ownName()) : undefined);
}
