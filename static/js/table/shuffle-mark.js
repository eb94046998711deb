/** The mark beside the shoe that says what this browser found when it checked the shuffle. */

import { find, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { makeEntropy, ShuffleVerifier } from "../fairness/verifier.js";

/** @import { Session } from "./session.js" */

/** @param {string} status */
function markText(status) {
  /** @type {Record<string, string>} */
  const texts = {
    verified: gettext("Shuffle verified"),
    mismatch: gettext("Shuffle mismatch"),
    lost: gettext("Shuffle unchecked"),
  };
  return texts[status] ?? gettext("Shuffle sealed");
}

/**
 * @param {Session} session
 * @returns {(round: number, seat: number) => string} makes a bet's entropy, and remembers it for the check
 */
export function setUpShuffleMark(session) {
  const mark = find("#shuffle-mark", HTMLElement);
  const verifier = new ShuffleVerifier(session.code, ({ status }) => {
    mark.dataset.status = status;
    setText(find("span", HTMLElement, mark), markText(status));
    find("#mismatch-banner", HTMLElement).hidden = status !== "mismatch";
  });
  let practice = false;
  session.connection.helloReceived.listen((hello) => (practice = hello.practice));
  session.connection.frameReceived.listen((frame) => verifier.observe(frame, practice));

  return (round, seat) => {
    const entropy = makeEntropy();
    verifier.noteBet(round, seat, entropy);
    return entropy;
  };
}
