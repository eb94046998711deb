/** Speaks the round to screen readers: the player's own cards, the dealer's, the results and each question. */

import { cardName } from "../common/cards.js";
import { element, find } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { questionText } from "./dock/play.js";
import { narrate } from "./narration.js";

/** @import { Session } from "./session.js" */

const KEPT_LINES = 100;
// Of the other seats, these would bury the player's own hand in speech. The log has them.
const ONLY_IF_OWN = new Set(["card", "bet", "decision", "topped_up"]);

/** @param {Session} session */
export function setUpAnnouncer(session) {
  const region = find("#announcer", HTMLElement);
  const say = (/** @type {string} */ text) => {
    region.append(element("p", {}, text));
    if (region.childElementCount > KEPT_LINES) region.firstElementChild?.remove();
  };

  session.happened.listen((event, frame) => {
    const mine = session.view?.mine ?? [];
    const others = "seat" in event && mine.length > 0 && !mine.some(({ seat }) => seat === event.seat);
    if (!(others && ONLY_IF_OWN.has(event.type))) narrate(event, frame, cardName).forEach(say);
  });

  session.connection.talked.listen((talk) => {
    if (talk.type === "reaction" && talk.name) say(`${talk.name}: ${talk.emoji}`);
  });

  let asked = "";
  session.changed.listen((view) => {
    const { focus, scene } = view;
    const betting = scene.phase === "betting" && !scene.closed;
    if (!focus || (focus.prompt === null && !betting)) return;
    const question = betting ? `bet ${scene.round}` : `prompt ${focus.prompt}`;
    if (question === asked) return;
    asked = question;
    // The scene is drawn before its events are told, and the question belongs after them.
    queueMicrotask(() => say(betting ? gettext("Place your bet.") : questionText(focus, view)));
  });
}
