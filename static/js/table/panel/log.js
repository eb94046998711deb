/** The log, which tells each round in words. */

import { cardText } from "../../common/cards.js";
import { element, find } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { differentRules } from "../frame-gaps.js";
import { narrate, resultLines } from "../narration.js";
import { rulesChangedText } from "../words.js";
import { Feed } from "./feed.js";

/** @import { Frame } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/** @param {Frame} frame The round that was dealt before this frame, and that its events belong to. */
function roundUnderWay({ events, phase, round, result }) {
  if (events.some(({ type }) => type === "deal")) return undefined;
  if (events.some(({ type }) => type === "settled")) return result?.round;
  return phase === "betting" ? undefined : round;
}

/** @param {Session} session */
export function setUpLog(session) {
  const feed = new Feed(find("#log-lines", HTMLElement));
  /** @type {(kind: string, lines: string[]) => void} */
  const write = (kind, lines) => feed.add(...lines.map((line) => element("p", { "data-kind": kind }, line)));

  let headed = 0;
  /** @param {number} round */
  const writeHeading = (round) => {
    if (round !== headed) write("deal", [interpolate(gettext("Round %(round)s"), { round })]);
    headed = round;
  };

  let told = 0;
  session.eventShown.listen((event, frame) => {
    const lines = narrate(event, frame, cardText);
    // A deal's first line is the heading.
    if (event.type === "deal") lines.shift();
    writeHeading(event.type === "deal" ? event.round : (roundUnderWay(frame) ?? headed));
    write(event.type === "deal" ? "bet" : event.type, lines);
    if (event.type === "settled") told = frame.result?.round ?? told;
  });

  session.gaps.found.listen((before, after) => {
    const changes = differentRules(before, after);
    if (changes.length) write("rules_changed", [rulesChangedText(Object.fromEntries(changes), Infinity)]);
  });

  // Someone who has just arrived, or was cut off, still gets to read how the last round ended.
  session.changed.listen(({ scene: { result } }) => {
    queueMicrotask(() => {
      if (!result || result.round <= told) return;
      told = result.round;
      writeHeading(result.round);
      write("settled", resultLines(result, cardText));
    });
  });
}
