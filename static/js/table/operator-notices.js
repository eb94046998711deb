/** The operator's notices, including one that was sent while the line was down or just before the page was opened. */

import { gettext } from "../common/i18n.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";

/** @import { Connection } from "./connection.js" */

// An older one is left to the chat.
const NEWS_FOR_MS = 10 * 60_000;

/** @type {(connection: Pick<Connection<never>, "chatReceived" | "now">, show: (text: string) => void) => void} */
export function whenOperatorAnnounces(connection, show) {
  /** @type {string | null} A tournament's pages share their notices, so the tab remembers it too. */
  let lastShown = keptInTab("notice");
  connection.chatReceived.listen((update) => {
    const notice = (update.type === "chat_history" ? update.lines : [update]).findLast((line) => line.type === "notice");
    if (!notice || notice.key === lastShown || (notice !== update && connection.now() - notice.at > NEWS_FOR_MS)) return;
    lastShown = notice.key;
    keepInTab("notice", notice.key);
    show(`${gettext("Operator")}: ${notice.text}`);
  });
}
