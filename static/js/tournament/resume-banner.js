/** The banner at a tournament's table about a pause: its countdown if the clock was called, and the host's way out. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Session } from "../table/session.js" */
/** @import { Feed } from "./feed.js" */

const TICK_MS = 250;

/** @type {(session: Session, feed: Feed) => void} */
export function setUpResumeBanner(session, feed) {
  const root = find("#resume-banner", HTMLElement);
  feed.changed.listen(({ tournament, hosting }) => {
    const isCalled = tournament.resumes_at !== null;
    root.hidden = !(isCalled || (hosting && tournament.paused_by === "host"));
    setText(find("span", HTMLElement, root), isCalled ? gettext("The clock was called.") : gettext("All tables are paused."));
  });
  setInterval(() => {
    const leftMs = (feed.view?.tournament.resumes_at ?? 0) - feed.connection.now();
    setText(find("b", HTMLElement, root), leftMs > 0 && session.view?.online ? String(Math.ceil(leftMs / 1000)) : "");
  }, TICK_MS);
}
