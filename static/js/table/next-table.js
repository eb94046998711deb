/** Moving on from a closed table, to the next or to a tournament. */

import { carryNamesTo } from "../common/carried-names.js";

/** @import { Session } from "./session.js" */

/**
 * Calls `follow` even if this page was offline when the host went. A page that was opened afterwards stays, so
 * that an old podium can still be looked at.
 * @type {(session: Session, follow: (code: string) => void) => void}
 */
export function whenHostMovesOn(session, follow) {
  let hadMovedOn = true;
  session.connection.frameReceived.listen(({ next_table: code, playing_again: hasMovedOn, events }) => {
    const asksAgain = events.some(({ type }) => type === "playing_again");
    if (code && (asksAgain || (hasMovedOn && !hadMovedOn))) session.gaps.whenNewsIsRead().then(() => follow(code));
    hadMovedOn = hasMovedOn;
  });
}

/** @type {(session: Session, follow: (code: string) => void) => void} Likewise, with the tournament's code. */
export function whenTableAdjourns(session, follow) {
  let hadAdjourned = true;
  session.connection.frameReceived.listen(({ adjourned_to: code }) => {
    if (code && !hadAdjourned) session.gaps.whenNewsIsRead().then(() => follow(code));
    hadAdjourned = code !== null;
  });
}

/** @type {(session: Session) => (kind: "t" | "tournaments", code: string) => void} Gives the function that goes there. */
export function prepareToMoveOn(session) {
  /** @type {string[]} */
  let names = [];
  session.changed.listen(({ scene, mine }) => {
    if (!scene.closed) names = mine.filter(({ leaving }) => !leaving).map(({ name }) => name);
  });
  return (kind, code) => {
    carryNamesTo(code, names);
    location.assign(`/${kind}/${code}/`);
  };
}
