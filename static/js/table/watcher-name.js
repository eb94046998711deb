/** What someone who has given no name is called. */

import { gettext, interpolate } from "../common/i18n.js";

/** @param {string} player */
export function watcherName(player) {
  return interpolate(gettext("Watcher %(id)s"), { id: player.slice(0, 4) });
}
