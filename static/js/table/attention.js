/** Getting a player's attention: the turn alert and the tab's title. */

import { find, setTabTitle, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { onTick, timeLeft } from "./countdown.js";
import { CLOSED_TO_PLAY } from "./dialogs/dialogs.js";
import { layout } from "./layout.js";
import { titleOf } from "./heading.js";
import { play } from "./sounds.js";

/** @import { Dock } from "./dock/dock.js" */
/** @import { Panel } from "./panel/panel.js" */
/** @import { Session, View } from "./session.js" */

/**
 * Returns the turn or bet that the table is waiting for from this browser, or null.
 * @param {View} view
 */
function awaited({ scene, mine, online }) {
  if (scene.paused_by || scene.closed || scene.rounds_left === 0 || !online) return null;
  const asked = mine.find((seat) => seat.prompt !== null);
  if (asked) return { key: `${scene.round} ${scene.phase} ${asked.seat}`, title: gettext("Your turn") };
  if (scene.opening === "gathering" && !scene.deadline) return null;
  const othersHaveBet = scene.seats.some((seat) => seat.bet && !mine.includes(seat));
  const holdingUp = scene.phase === "betting" && (othersHaveBet || scene.opening === "first_bets" || scene.tournament);
  if (holdingUp && mine.some((seat) => !seat.bet && !seat.away && !seat.out))
    return { key: `${scene.round}`, title: gettext("Your bet") };
  return null;
}

/** @type {(session: Session, dock?: Dock) => void} A TV has no dock. */
export function setUpTurnAlert(session, dock) {
  let alerted = "";
  session.changed.listen((view) => {
    const wait = awaited(view);
    setTabTitle(wait ? `● ${wait.title} · ${titleOf(view)}` : `${titleOf(view)} · ${gettext("Blackjack")}`);
    if (!wait || wait.key === alerted) return;
    alerted = wait.key;
    if (layout.name === "scrolling" && view.scene.phase !== "betting")
      dock?.steadyButtons.scrollTo(document.querySelector(".seat--focus"));
    // Someone who is looking at the table does not need a sound for every bet.
    if (view.scene.phase === "betting" && !document.hidden) return;
    play("turn");
    // eslint-disable-next-line support/scripts -- A browser without these does not vibrate.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
  });
}

/**
 * An open dialog hides the table, so each shows a "Back to play" button while the table waits for this player.
 * @type {(session: Session, panel: Panel) => void}
 */
export function setUpBackToPlay(session, panel) {
  const buttons = [...document.querySelectorAll("dialog")].map((dialog) => {
    const button = find(".dialog__turn", HTMLButtonElement, dialog);
    button.addEventListener("click", () => {
      dialog.close(CLOSED_TO_PLAY);
      panel.closeIfCoveringFelt();
      find("#dock", HTMLElement).focus();
    });
    return button;
  });
  onTick(session, (view, now) => {
    const wait = awaited(view);
    const left = timeLeft(view, view.focus?.prompt ? view.focus : null, now);
    const text = wait ? `${wait.title}${left ? ` (${left.seconds})` : ""} · ${gettext("Back to play")}` : "";
    for (const button of buttons) {
      button.hidden = !wait;
      setText(button, text);
    }
  });
}
