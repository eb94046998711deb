/** Banners above the felt, for the connection and for news. They have their own space, and never cover a card. */

import { find, setText } from "../common/dom.js";
import { formatNet, gettext, interpolate } from "../common/i18n.js";
import { voidedText } from "./words.js";

/** @import { ConnectionStatus } from "./connection.js" */
/** @import { Session } from "./session.js" */

const NEWS_STAYS_MS = 15_000;

/** @param {ConnectionStatus} status */
function connectionText(status) {
  return {
    open: "",
    reconnecting: gettext("Reconnecting… Your seat and chips are safe."),
    crowded: gettext("There are too many connections just now. Trying again…"),
    no_cookie: gettext("Reconnecting… If this lasts, allow cookies for this site."),
    gone: gettext("This table no longer exists."),
  }[status];
}

/** @param {Session} session */
export function setUpBanners(session) {
  session.connection.statusChanged.listen((status) => {
    setText(find("#connection-banner", HTMLElement), connectionText(status));
    document.body.dataset.connection = status;
  });

  const news = find("#news-banner", HTMLElement);
  let timer = 0;
  const showNews = (/** @type {string} */ text) => {
    setText(news, text);
    clearTimeout(timer);
    timer = window.setTimeout(() => setText(news, ""), NEWS_STAYS_MS);
  };

  session.warned.listen(showNews);

  let voided = "";
  session.changed.listen(({ scene }) => {
    const text = scene.voided ? voidedText(scene.voided) : "";
    if (text && text !== voided) showNews(text);
    voided = text;
  });
  session.connection.chatReceived.listen(
    (update) => update.type === "notice" && showNews(`${gettext("Operator")}: ${update.text}`),
  );
  const isOwn = (/** @type {number} */ number) => session.view?.mine.some(({ seat }) => seat === number);
  session.eventShown.listen((event, frame) => {
    const mine = "player" in event && event.player === session.view?.player;
    if (event.type === "rules_changed") {
      const refunded = frame.events.some((other) => other.type === "bet" && isOwn(other.seat));
      showNews(refunded ? gettext("The rules have changed. Bet again.") : gettext("The rules have changed."));
    }
    if (event.type === "adjusted" && isOwn(event.seat)) {
      const template = gettext("The operator changed %(name)s’s stack by %(amount)s.");
      showNews(interpolate(template, { name: event.name, amount: formatNet(event.amount) }));
    }
    if (event.type === "host_changed" && mine) showNews(gettext("You are now the host."));
    if (event.type === "seats_moved" && mine) showNews(gettext("Your seat has moved to your other browser."));
    if (event.type === "left" && mine && event.reason === "removed")
      showNews(gettext("You were removed from your seat."));
    if (event.type === "left" && mine && event.reason === "absent")
      showNews(gettext("You were away too long and were cashed out."));
  });
}
