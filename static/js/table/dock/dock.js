/** The dock is the area under the felt. It shows the current question, and the controls to sit, bet or play. */

import { find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { onTick, timeLeft } from "../countdown.js";
import { canQueue, isBarred, ownGuest, whyNoSeat } from "../seat-rules.js";
import { statusText, timedOutText } from "../words.js";
import { BetControls } from "./bet.js";
import { Coaching } from "./coaching.js";
import { PlayControls } from "./play.js";
import { Shortcut } from "./shortcut.js";
import { SitControls } from "./sit.js";
import { SteadyButtons } from "./steady-buttons.js";
import { LATE_TAP_MS, TapGuard } from "./tap-guard.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @typedef {"sit" | "bet" | "play" | "watch"} Mode */

// Buttons stay off for this long after a new question appears (until they are "armed"), so that a double tap
// cannot answer it. The wait is longer after a dialog closes, since its buttons lay over these.
const ARMING_MS = 350;
const SLOW_ARMING_MS = 700;
const PROBLEM_STAYS_MS = 8_000;
const REASON_STAYS_MS = 4_000;
const HURRY_SECONDS = 5;

export class Dock {
  #root = find("#dock", HTMLElement);
  #prompt = find("#prompt", HTMLElement);
  #note = find("#note", HTMLElement);
  #session;
  #shortcut;
  #question = "";
  #circumstances = "";
  #armed = false;
  #armingTimer = 0;
  #noteTimer = 0;
  #wasSending = false;
  /** @type {Element | undefined} The button that the note says to wait for. */
  #noteIsAbout;

  /**
   * @param {Session} session
   * @param {(round: number, seat: number) => string} entropyFor
   * @param {(seat: Seat) => void} openProfile
   */
  constructor(session, entropyFor, openProfile) {
    this.#session = session;
    this.guard = new TapGuard(this.#root, () => session.redraw());
    this.steadyButtons = new SteadyButtons(this.#root);
    this.steadyButtons.scrolled.listen(() => this.guard.noteScroll());
    this.steadyButtons.shifted.listen(() => session.redraw());
    this.sit = new SitControls(session, this);
    this.bet = new BetControls(session, this, entropyFor);
    this.coaching = new Coaching(session, this);
    this.play = new PlayControls(session, this);
    this.#shortcut = new Shortcut(session, this, openProfile);
    session.changed.listen((view) => this.#draw(view));

    // A button that takes a click may be switched off by it, before the click has come up to the dock.
    let wasTaken = false;
    const noteIfTaken = (/** @type {Event} */ { target }) => (wasTaken = target instanceof Element && !target.closest('[aria-disabled="true"]'));
    this.#root.addEventListener("click", noteIfTaken, { capture: true });
    // A clicked button would keep the focus, and Enter or the space bar would then press it again.
    this.#root.addEventListener("click", (event) => {
      const { detail, target } = event;
      const switchedOff = target instanceof Element ? target.closest('[aria-disabled="true"]') : null;
      if (switchedOff instanceof HTMLAnchorElement) event.preventDefault();
      // Enter in the name field comes as a click on Sit down, and is taken even while that is dimmed.
      if (!detail && switchedOff?.id === "sit") return;
      // A keyboard or a screen reader presses the whole button, and gives no point.
      if (!detail && switchedOff) this.guard.noteTap(switchedOff.getBoundingClientRect());
      if (wasTaken) this.guard.noteRefused(switchedOff ?? undefined);
      else this.noteRefused(switchedOff ?? undefined);
      if (detail && document.activeElement instanceof HTMLButtonElement) this.focus();
    });
    // The dock may have moved away from under the taps.
    document.addEventListener("click", ({ detail, clientX, clientY }) => detail && this.guard.noteTap(new DOMRect(clientX, clientY)));
    for (const dialog of document.querySelectorAll("dialog")) this.#guardAfter(dialog);

    const countdown = find("#countdown", HTMLElement);
    onTick(session, (view, now) => {
      const left = timeLeft(view, view.focus?.prompt && !view.scene.paused_by ? view.focus : null, now);
      // Beside the name field, someone else's timer would read as a time limit on joining.
      countdown.hidden = !left || (this.#modeOf(view) === "sit" && !view.focus);
      countdown.classList.toggle("countdown--low", left !== null && left.seconds <= HURRY_SECONDS);
      setText(countdown, String(left?.seconds ?? ""));
    });
  }

  focus() {
    this.#root.focus({ preventScroll: true });
  }

  /**
   * Shows the text in place of the prompt, until the question or the seat's circumstances change.
   * In a pause it shows nothing, because the prompt then says why no button works.
   * @param {string} text
   */
  showNote(text) {
    this.#setNote(this.#session.view?.scene.paused_by ? "" : text);
  }

  /** @param {string} text */
  #setNote(text) {
    clearTimeout(this.#noteTimer);
    this.#noteIsAbout = undefined;
    this.#note.classList.remove("dock__note--problem");
    setText(this.#note, text);
  }

  /** @param {string} text */
  showProblem(text) {
    this.#setNote(text);
    this.#note.classList.add("dock__note--problem");
    this.#noteTimer = window.setTimeout(() => this.showNote(""), PROBLEM_STAYS_MS);
  }

  /** @param {Element | undefined} button one that was pressed while switched off */
  noteRefused(button) {
    const [changed, { focus, scene }] = [this.guard.noteRefused(button), this.#session.view ?? {}];
    if (!changed) return this.#explainSwitchedOff(button);
    if (changed === "place") this.showNote(gettext("The buttons have changed. Wait until this one lights up."));
    else if (changed === "run") this.showNote(gettext("You have just pressed this. Wait until it lights up."));
    else if (scene?.phase === "betting") this.showNote(gettext("This is another bet. Wait until the button lights up."));
    else this.showNote(focus?.timed_out && scene ? timedOutText(focus, scene) : gettext("This is another hand. Wait until the button lights up."));
    this.#noteIsAbout = button;
  }

  /** @param {Element | undefined} button The note stays for a while after the button has lit up, or nobody could read it. */
  #explainSwitchedOff(button) {
    const isTooSoon = !this.#armed && button?.classList.contains("is-offered");
    const text = isTooSoon ? gettext("That came too soon, so nothing happened.") : this.play.whyNotOffered(button);
    if (!text) return;
    this.showNote(text);
    this.#noteTimer = window.setTimeout(() => this.showNote(""), REASON_STAYS_MS);
  }

  /** @param {HTMLDialogElement} dialog */
  #guardAfter(dialog) {
    /** @type {(() => void) | null} */
    let guardLastTap = null;
    dialog.addEventListener("pointerdown", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      guardLastTap = button ? this.guard.prepareToGuard(button) : null;
    });
    dialog.addEventListener("keydown", () => (guardLastTap = null));
    dialog.addEventListener("close", () => {
      if (!document.querySelector("dialog[open]")) guardLastTap?.();
      guardLastTap = null;
      this.#disarm(SLOW_ARMING_MS);
      this.#session.redraw();
    });
  }

  /** @type {(view: View) => Mode} */
  #modeOf(view) {
    if (view.scene.closed || view.scene.rounds_left === 0 || view.focus?.out) return "watch";
    if (view.focus?.prompt) return "play";
    if (this.sit.isWanted(view) && (!whyNoSeat(view) || (canQueue(view) && !ownGuest(view)))) return "sit";
    if (!view.focus) return "watch";
    return view.scene.phase === "betting" ? "bet" : "play";
  }

  /** @param {View} view */
  #draw(view) {
    const { scene, focus } = view;
    const mode = this.#modeOf(view);
    this.#followQuestion(view, mode);

    const hadFocus = this.#root.contains(document.activeElement) || document.activeElement === document.body;
    const isFirstDraw = this.#root.dataset.mode === undefined;
    const changed = this.#root.dataset.mode !== mode;
    this.#root.dataset.mode = mode;
    this.#root.classList.toggle("dock--asking", Boolean(focus?.prompt) && !scene.paused_by);
    this.#root.classList.toggle("dock--insuring", Boolean(focus?.actions.includes("decline")));
    for (const controls of this.#root.querySelectorAll("[data-controls]")) {
      controls.toggleAttribute("hidden", controls.getAttribute("data-controls") !== mode);
    }

    if (mode !== "bet") this.bet.sideBets.draw(view, null);
    const prompt = mode === "watch" ? this.#drawWatching(view) : this[mode].draw(view);
    setText(this.#prompt, view.sending || (!scene.paused_by && prompt) || statusText(view));
    this.#shortcut.draw(view);
    const awaited = mode === "bet" ? this.bet.isUnfinished(view) : Boolean(focus?.prompt);
    const subject = mode === "play" ? this.play.subject(view) : [focus?.sitting, scene.round].join();
    this.steadyButtons.hold();
    const form = (mode === "sit" ? this.sit : this.bet).progress(view);
    this.guard.update({ armed: this.#armed, awaited, form, subject, isSending: view.isSending });
    if (this.#noteIsAbout?.getAttribute("aria-disabled") === "false") this.showNote("");

    // When the focused control disappears, the browser would send keyboard focus to the top of the page.
    // Only on arrival does the name field take it. Later it would catch the rest of a bet that is being typed.
    if (hadFocus && isFirstDraw && mode === "sit") this.sit.focus();
    else if (hadFocus && (changed || !document.activeElement?.getClientRects().length)) this.focus();
  }

  /** @type {(view: View, mode: Mode) => void} */
  #followQuestion({ scene, focus, rules, sending, isSending }, mode) {
    const asked = mode === "bet" ? scene.round : focus?.prompt;
    const question = mode === "sit" ? mode : [mode, focus?.seat, asked, scene.closed].join();
    if (question !== this.#question) {
      // A tournament brings the page here by itself, so the bet form may lie where something else was a moment ago.
      const hasArrived = !this.#question && mode === "bet" && scene.tournament !== null;
      this.#question = question;
      this.#disarm(hasArrived ? LATE_TAP_MS : ARMING_MS);
    }
    const circumstances = JSON.stringify([question, scene.paused_by, focus?.stack, rules]);
    const triesAgain = isSending && !this.#wasSending && this.#note.classList.contains("dock__note--problem");
    if (circumstances !== this.#circumstances || sending || triesAgain) this.showNote("");
    [this.#circumstances, this.#wasSending] = [circumstances, isSending];
  }

  /** @param {View} view */
  #drawWatching(view) {
    const isOver = view.scene.closed || view.scene.rounds_left === 0;
    const nextTable = view.scene.next_table ? gettext("Play has moved on to another table.") : "";
    const reason = isOver && !isBarred(view) ? nextTable : this.sit.waitingText(view) || whyNoSeat(view);
    setText(find("#watch-reason", HTMLElement), reason);
    find("#closed-links", HTMLElement).hidden = !view.scene.closed || view.scene.tournament !== null;
    return view.scene.phase === "betting" && !isOver && !view.scene.opening ? gettext("Bets are open.") : "";
  }

  /** @param {number} ms */
  #disarm(ms) {
    this.#armed = false;
    clearTimeout(this.#armingTimer);
    this.#armingTimer = window.setTimeout(() => {
      this.#armed = true;
      this.#session.redraw();
    }, ms);
  }
}
