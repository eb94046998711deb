/** Speaks the round to screen readers: the player's own cards, the dealer's, the results and each question. */

import { cardName } from "../common/cards.js";
import { element, find, markName } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { questionText } from "./dock/play.js";
import { narrate } from "./narration.js";
import { watcherName } from "./watcher-name.js";

/** @import { Session } from "./session.js" */

const KEPT_ANNOUNCEMENTS = 100;
// These events are spoken only for the player's own seats. For every seat they would be too much to listen
// to, and they can be read in the log.
const ONLY_IF_OWN = new Set(["card", "bet", "sealed", "decision", "topped_up"]);

/** @param {Session} session */
export function setUpAnnouncer(session) {
  const region = find("#announcer", HTMLElement);
  const say = (/** @type {string} */ text) => {
    region.append(element("p", {}, text));
    if (region.childElementCount > KEPT_ANNOUNCEMENTS) region.firstElementChild?.remove();
  };

  session.eventShown.listen((event, frame) => {
    const mine = session.view?.mine ?? [];
    const others = "seat" in event && mine.length > 0 && !mine.some(({ seat }) => seat === event.seat);
    if (!(others && ONLY_IF_OWN.has(event.type))) narrate(event, frame, cardName).forEach(say);
  });

  session.connection.chatReceived.listen((update) => {
    // The chat's own list speaks a message, but only while it is on show.
    if (update.type === "chat" && find("#chat", HTMLElement).closest("[hidden]"))
      say(`${markName(update.name ?? watcherName(update.player))}: ${update.text}`);
    if (update.type === "reaction" && update.name) say(`${markName(update.name)}: ${update.emoji}`);
  });

  let asked = "";
  session.changed.listen((view) => {
    const { focus, scene } = view;
    const betting = scene.phase === "betting" && !scene.closed && scene.rounds_left !== 0 && !focus?.out;
    if (!focus || (focus.prompt === null && !betting)) return;
    const question = betting ? `bet ${scene.round}` : `prompt ${focus.prompt}`;
    if (question === asked) return;
    asked = question;
    // `changed` fires before the scene's events do. Wait, so that the question is spoken after them.
    queueMicrotask(() => say(betting ? gettext("Place your bet.") : questionText(focus, view)));
  });
}
