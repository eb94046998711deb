/** Playing by keyboard. At any one table each key has a single meaning, and typed words are never taken for moves. */

import { find } from "../common/dom.js";
import { gettext, interpolate } from "../common/i18n.js";
import { actionName } from "../common/labels.js";
import { NEXT_LETTER_MS } from "../common/pauses.js";
import { preferences } from "../common/preferences.js";
import { pressByKey } from "./dock/buttons.js";
import { keepFocusThroughClicks } from "./mouse-focus.js";
import { Typing } from "./typing.js";

/** @import { Dock } from "./dock/dock.js" */
/** @import { Session } from "./session.js" */

const isBetting = () => document.querySelector('#dock[data-mode="bet"]') !== null;

/** @type {(hasInsurance: boolean) => Record<string, string>} */
function actionsByKey(hasInsurance) {
  const [y, n] = hasInsurance ? ["insure", "decline"] : ["hit", "stand"];
  return { h: "hit", s: "stand", d: "double", p: "split", r: "surrender", y, n };
}

/**
 * The Latin letter of a key. With a Korean layout `key` is a Korean letter, so the physical key is used instead.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

/** @type {(session: Session, dock: Dock) => void} */
export function setUpKeys(session, dock) {
  const chatField = find("#chat-text", HTMLInputElement);
  let actions = actionsByKey(false);
  /** @type {{timer: number, button: Element} | null} */
  let waitingMove = null;
  const typing = new Typing();
  keepFocusThroughClicks(dock);

  session.connection.helloReceived.listen(({ rules }) => {
    actions = actionsByKey(rules.insurance);
    for (const button of document.querySelectorAll("[data-action]")) {
      const keys = Object.keys(actions).filter((key) => actions[key] === button.getAttribute("data-action"));
      button.setAttribute("aria-keyshortcuts", keys.join(" ").toUpperCase());
    }
  });

  /** @type {(event: KeyboardEvent, target: Element) => void} */
  function enter(event, target) {
    const followsTyping = typing.isInWord(event);
    typing.endWord();
    // One letter and Enter is a chat message, such as "y" or "ㅇ".
    if (waitingMove) refuseAsTyping();
    if (event.repeat && target.closest("#dock")) event.preventDefault();
    else if (target.closest("#amount")) return;
    else if (target.closest("button, a, input, select, summary, dialog, #panel")) typing.note("enter", event);
    else if (isBetting() && preferences.keys && !event.repeat) {
      event.preventDefault();
      if (followsTyping) dock.showNote(gettext("That looked like typing, so no bet was made."));
      else if (!typing.follows("enter", event)) dock.bet.confirm();
      else dock.showNote(gettext("Enter meant something else a moment ago. Wait a second, and press it again to bet."));
    }
  }

  function endWaitingMove() {
    clearTimeout(waitingMove?.timer);
    waitingMove?.button.classList.remove("is-keyed");
    waitingMove = null;
  }

  function refuseAsTyping() {
    endWaitingMove();
    dock.showNote(gettext("That looked like typing, so no move was made."));
  }

  /** @param {string} key */
  function buttonFor(key) {
    const selector = key === "?" ? "#hint" : `[data-action="${actions[key]}"], [data-early="${actions[key]}"]`;
    return [...document.querySelectorAll(selector)].find((found) => !found.closest("[hidden]"));
  }

  function handInPlay() {
    const { scene, focus } = session.view ?? {};
    return JSON.stringify([scene?.round, focus?.sitting, focus?.hand ?? 0, focus?.hands.map(({ cards }) => cards)]);
  }

  /** @param {KeyboardEvent} event */
  function letter(event) {
    const key = letterOf(event);
    const button = buttonFor(key);
    // Whole words are made of the moves' keys, such as 네 (S, P) and 오 (D, H), whether or not those moves are offered.
    const isInWord = waitingMove || typing.isInWord(event);
    typing.note("letter", event);
    typing.note("firstLetter", event);
    if (button) event.preventDefault();
    if (isInWord || !(key in actions || key === "?")) {
      typing.note("text", event);
      if (waitingMove || button) refuseAsTyping();
    } else if (button?.matches(".takes-keys")) {
      const [hand, name] = [handInPlay(), actionName(actions[key], session.view?.focus?.even_money)];
      const timer = window.setTimeout(() => {
        endWaitingMove();
        // The turn may have come meanwhile, and "Hit on my turn" is then Hit.
        const now = handInPlay() === hand ? buttonFor(key) : undefined;
        const isPressed = now && pressByKey(now, { isMeant: true });
        if (!isPressed && key !== "?")
          session.warned.emit(interpolate(gettext("“%(command)s” came too late."), { command: name }), session.untilNext("bet"));
      }, NEXT_LETTER_MS);
      waitingMove = { timer, button };
      button.classList.add("is-keyed");
    } else dock.noteRefused(button);
  }

  /** @param {KeyboardEvent} event It begins no text, but shows that one letter was a word, as in "y not". */
  function spaceOrErase(event) {
    if (typing.isInWord(event)) typing.note("text", event);
    if (waitingMove) refuseAsTyping();
  }

  /** @param {KeyboardEvent} event The first key of an amount, unless it is the rest of something else. */
  function amount(event) {
    // A digit can follow a late move. A letter belongs with it, as in 오만, which begins on the keys D and H.
    const isRest = typing.follows("text", event) || (typing.follows("letter", event) && !/\d/.test(event.key));
    if (!isRest) return dock.bet.field.startTyping();
    typing.note("text", event);
    dock.bet.noteLostAmount();
    dock.showNote(gettext("The first keys of that were missed. Click the amount, and type it again."));
  }

  /** @param {Event} event Part of an amount, while there is no bet to make. */
  function earlyAmount(event) {
    typing.note("text", event);
    dock.bet.noteLostAmount();
    // Not a note in the dock, which would go as soon as bets open.
    if (session.view?.focus && !session.view.scene.closed)
      session.warned.emit(gettext("Bets were not open yet, so that amount was not taken."), session.untilNext("bet"));
  }

  // An amount can be typed without a click in its field, so people paste one in the same way.
  document.addEventListener("paste", (event) => {
    const focused = document.activeElement ?? document.body;
    if (focused.closest("input, textarea, select, dialog")) return;
    if (focused.closest("#panel")) {
      chatField.focus();
      return typing.note("text", event);
    }
    if (!isBetting()) return earlyAmount(event);
    event.preventDefault();
    dock.bet.field.paste(event.clipboardData?.getData("text") ?? "");
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (typing.missesItsField(event, target)) {
      event.preventDefault();
      return dock.showNote(gettext("What you were typing in has closed, so those keys did nothing. Press Esc to go on."));
    }
    // Someone who presses Escape has stopped typing.
    if (key === "Escape") {
      typing.endWord();
      endWaitingMove();
      // In a dialog or the panel, it is pressed to close that.
      if (isBetting() && !target.closest("dialog, #panel")) dock.bet.field.cancel();
    }
    if (key === "Enter") return enter(event, target);
    if (key === " " || key === "Backspace") return spaceOrErase(event);
    // A held key would otherwise answer each new question as it comes.
    if ((key.length > 1 && key !== "Process") || event.repeat) return;

    if (target.closest("input, textarea, select, dialog")) typing.note("text", event);
    else if (target.closest("#panel") && !chatField.closest("[hidden]")) {
      typing.note("text", event);
      chatField.focus();
    } else if (!preferences.keys) return;
    // While bets are open, anything but a late move's key is the start of an amount.
    else if (!(letterOf(event) in actions) && isBetting()) amount(event);
    else if (/\d/.test(key) && !waitingMove) earlyAmount(event);
    else letter(event);
  });
}
