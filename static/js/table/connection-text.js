/** What to say about the state of the connection. */

import { gettext } from "../common/i18n.js";

/** @import { ConnectionStatus } from "./connection.js" */

/** @type {(status: ConnectionStatus, areChipsSafe: boolean) => string} */
export function connectionText(status, areChipsSafe) {
  return {
    open: "",
    reconnecting: areChipsSafe ? gettext("Reconnecting… Your seat and chips are safe.") : gettext("Reconnecting…"),
    blocked: gettext(
      "The site answers, but something on the way blocks its live connection (a WebSocket). Try another network, or tell whoever runs the site.",
    ),
    crowded: gettext("There are too many connections just now. Trying again…"),
    no_cookie: gettext("Reconnecting… If this lasts, allow cookies for this site."),
    gone: gettext("This table no longer exists."),
  }[status];
}
