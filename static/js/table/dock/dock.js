/** The dock is the area under the felt. It shows the current question, and the controls to sit, bet or play. */

import { find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { onTick, timeLeft } from "../countdown.js";
import { whyNoSeat } from "../felt.js";
import { statusText } from "../words.js";
import { BetControls } from "./bet.js";
import { PlayControls } from "./play.js";
import { Shortcut } from "./shortcut.js";
import { SitControls } from "./sit.js";

/** @import { Session, View } from "../session.js" */
/** @typedef {"sit" | "bet" | "play" | "watch"} Mode */

// Buttons ignore taps for this long after a new question appears (until they are "armed"), so that a double
// tap or a late tap cannot answer it by accident.
const GUARD_MS = 350;
const PROBLEM_STAYS_MS = 8_000;
const HURRY_SECONDS = 5;

export class Dock {
  #root = find("#dock", HTMLElement);
  #prompt = find("#prompt", HTMLElement);
  #note = find("#note", HTMLElement);
  #session;
  #shortcut;
  #question = "";
  #armed = false;
  #guardTimer = 0;
  #noteTimer = 0;

  /**
   * @param {Session} session
   * @param {(round: number, seat: number) => string} entropyFor
   */
  constructor(session, entropyFor) {
    this.#session = session;
    this.sit = new SitControls(session, this);
    this.bet = new BetControls(session, this, entropyFor);
    this.play = new PlayControls(session, this);
    this.#shortcut = new Shortcut(session);
    session.changed.listen((view) => this.#draw(view));

    const countdown = find("#countdown", HTMLElement);
    onTick(session, (view, now) => {
      const left = timeLeft(view, view.focus?.prompt ? view.focus : null, now);
      // Beside the name field, someone else's timer would read as a time limit on joining.
      countdown.hidden = !left || this.#modeOf(view) === "sit";
      countdown.classList.toggle("countdown--low", left !== null && left.seconds <= HURRY_SECONDS);
      setText(countdown, String(left?.seconds ?? ""));
    });
  }

  /**
   * Shows the text in place of the prompt until the question changes.
   * @param {string} text
   */
  showNote(text) {
    clearTimeout(this.#noteTimer);
    this.#note.classList.remove("dock__note--problem");
    setText(this.#note, text);
  }

  /** @param {string} text */
  showProblem(text) {
    this.showNote(text);
    this.#note.classList.add("dock__note--problem");
    this.#noteTimer = window.setTimeout(() => this.showNote(""), PROBLEM_STAYS_MS);
  }

  /** @param {View} view */
  #modeOf(view) {
    if (view.scene.closed) return "watch";
    if (view.focus?.prompt) return "play";
    if (this.sit.isWanted(view) && !whyNoSeat(view)) return "sit";
    if (!view.focus) return "watch";
    return view.scene.phase === "betting" ? "bet" : "play";
  }

  /** @param {View} view */
  #draw(view) {
    const { scene, focus } = view;
    const mode = this.#modeOf(view);
    const asked = mode === "bet" ? scene.round : focus?.prompt;
    const question = mode === "sit" ? mode : [mode, focus?.seat, asked].join();
    if (question !== this.#question) this.#ask(question);

    const hadFocus = this.#root.contains(document.activeElement) || document.activeElement === document.body;
    const changed = this.#root.dataset.mode !== mode;
    this.#root.dataset.mode = mode;
    this.#root.classList.toggle("dock--asking", Boolean(focus?.prompt) && !scene.paused_by);
    for (const controls of this.#root.querySelectorAll("[data-controls]")) {
      controls.toggleAttribute("hidden", controls.getAttribute("data-controls") !== mode);
    }

    const prompt = mode === "watch" ? this.#drawWatching(view) : this[mode].draw(view, this.#armed);
    setText(this.#prompt, (!scene.paused_by && prompt) || statusText(scene));
    this.#shortcut.draw(view, this.#armed);

    // When the focused control disappears, the browser would send keyboard focus to the top of the page.
    if (hadFocus && changed && mode === "sit") this.sit.focus();
    else if (hadFocus && (changed || !document.activeElement?.getClientRects().length)) this.#root.focus();
  }

  /** @param {View} view */
  #drawWatching(view) {
    setText(
      find("#watch-reason", HTMLElement),
      view.scene.closed ? "" : this.sit.waitingText(view) || whyNoSeat(view),
    );
    find("#closed-links", HTMLElement).hidden = !view.scene.closed;
    return view.scene.phase === "betting" && !view.scene.closed ? gettext("Bets are open.") : "";
  }

  /** @param {string} question */
  #ask(question) {
    this.#question = question;
    this.#armed = false;
    this.showNote("");
    clearTimeout(this.#guardTimer);
    this.#guardTimer = window.setTimeout(() => {
      this.#armed = true;
      this.#session.redraw();
    }, GUARD_MS);
  }
}
