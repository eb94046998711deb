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

  session.happened.listen((event, frame) => write(event.type, narrate(event, frame, cardText)));

  // Someone who has just arrived, or was cut off, still gets to read how the last round ended.
  let told = 0;
  session.connection.framed.listen(({ result, events }, follows) => {
    if (!result || result.round === told) return;
    const narrated = events.some(({ type }) => type === "settled") && (follows || session.view !== null);
    told = result.round;
    if (narrated) return;
    write("deal", [interpolate(gettext("Round %(round)s"), { round: result.round })]);
    write("settled", resultLines(result, cardText));
  });
}
