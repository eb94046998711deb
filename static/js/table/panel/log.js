/** The log, which tells each round in words. */

import { cardText } from "../../common/cards.js";
import { element, find } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { narrate, resultLines } from "../narration.js";
import { Feed } from "./feed.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function setUpLog(session) {
  const feed = new Feed(find("#log-lines", HTMLElement));
  /** @type {(kind: string, lines: string[]) => void} */
  const write = (kind, lines) => feed.add(...lines.map((line) => element("p", { "data-kind": kind }, line)));

  let told = 0;
  session.eventShown.listen((event, frame) => {
    const lines = narrate(event, frame, cardText);
    // Only the first line of a deal is a heading.
    if (event.type === "deal") write("deal", lines.splice(0, 1));
    write(event.type === "deal" ? "bet" : event.type, lines);
    if (event.type === "settled") told = frame.result?.round ?? told;
  });

  // Someone who has just arrived, or was cut off, still gets to read how the last round ended.
  session.changed.listen(({ scene: { result } }) => {
    queueMicrotask(() => {
      if (!result || result.round <= told) return;
      told = result.round;
      write("deal", [interpolate(gettext("Round %(round)s"), { round: result.round })]);
      write("settled", resultLines(result, cardText));
    });
  });
}
