/** Sitting down: one name, or several with commas for friends who share this screen. */

import { find, hasMouse, markName, setText } from "../../common/dom.js";
import { gettext, interpolate, listNames } from "../../common/i18n.js";
import { remember } from "../../common/preferences.js";
import { faceFor, ownName } from "../profile.js";
import { canQueue, isLastRoundDealt, ownGuest, reservedSeats, whyNoSeat } from "../seat-rules.js";
import { offer, onPress } from "./buttons.js";

/** @import { Reply } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */

export class SitControls {
  #form = find("#sit-form", HTMLFormElement);
  #field = find("#name", HTMLInputElement);
  #confirm = find("#sit", HTMLButtonElement);
  #cancel = find("#sit-cancel", HTMLButtonElement);
  #session;
  #dock;
  /** @type {number | null} */
  #seat = null;
  #adding = false;
  #busy = false;

  /**
   * @param {Session} session
   * @param {Dock} dock
   */
  constructor(session, dock) {
    this.#session = session;
    this.#dock = dock;
    this.#field.value = ownName();
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#field.addEventListener("input", () => this.#field.removeAttribute("aria-invalid"));
    // A text field would turn the line breaks and tabs between pasted names into spaces.
    this.#field.addEventListener("paste", (event) => {
      const names = event.clipboardData?.getData("text").trim().split(/\s*[\t\r\n]\s*/) ?? [];
      if (names.length < 2) return;
      event.preventDefault();
      this.#field.setRangeText(names.join(", "), this.#field.selectionStart ?? 0, this.#field.selectionEnd ?? 0, "end");
    });
    // A form that a full table has hidden must not come back by itself, in place of the bet, when a seat frees.
    session.changed.listen((view) => (this.#adding &&= !whyNoSeat(view)));
    onPress(this.#cancel, () => {
      dock.guard.noteAnswer(this.#cancel);
      this.#finish();
    });
    // A click on a switched-off button would submit the form all the same. Enter in the field comes with no count.
    this.#confirm.addEventListener("click", (event) => {
      if (event.detail && this.#confirm.getAttribute("aria-disabled") === "true") event.preventDefault();
    });
  }

  /**
   * Asks for a name for that seat, or for any.
   * @param {number | null} seat
   */
  open(seat) {
    this.#seat = seat;
    if (this.#session.view?.mine.length) {
      this.#adding = true;
      this.#field.value = "";
    }
    this.#session.redraw();
    if (this.#field.value.trim()) this.#submit();
    else if (this.#session.view?.focus?.prompt) this.#dock.showProblem(gettext("Finish your turn first. You can then type the name."));
    else this.#field.focus();
  }

  /** Focuses the name field, except on a touch screen, where the keyboard would hide the table from a newcomer. */
  focus() {
    if (hasMouse()) this.#field.focus();
  }

  /** @param {View} view */
  isWanted(view) {
    return this.#adding || this.#busy || !(view.mine.length || reservedSeats(view).length);
  }

  progress() {
    return this.#busy ? "sending" : "unfinished";
  }

  /** @param {View} view */
  waitingText(view) {
    if (isLastRoundDealt(view)) return gettext("The last round has been dealt.");
    const reserved = reservedSeats(view);
    if (reserved.length > 1)
      return interpolate(gettext("%(names)s get seats when this round ends."), { names: listNames(reserved.flatMap((seat) => seat.reserved_for ?? [])) });
    if (reserved.length) return interpolate(gettext("You get %(name)s’s seat when this round ends."), { name: reserved[0].name });
    const guest = ownGuest(view);
    if (!guest?.queued) return "";
    if (view.scene.locked && !view.hosting) return gettext("The table is locked. You keep your place in the queue until it is unlocked.");
    const ahead = view.scene.locked ? 0 : view.scene.guests.filter(({ queued }) => queued).indexOf(guest);
    const template = ahead ? gettext("You are number %(number)s in the queue for a seat.") : gettext("The next free seat is yours.");
    return interpolate(template, { number: ahead + 1 });
  }

  /** @param {View} view */
  draw(view) {
    const { scene, rules, mine } = view;
    // If the chosen seat is taken or taken away meanwhile, any other will do.
    if ((this.#seat ?? 0) >= rules.seats || scene.seats.some(({ seat, bot }) => seat === this.#seat && !bot)) this.#seat = null;
    setText(this.#confirm, canQueue(view) ? gettext("Join the queue") : gettext("Sit down"));
    find("#learn", HTMLElement).hidden = this.#adding;
    this.#cancel.hidden = !this.#adding;
    for (const button of [this.#confirm, this.#cancel, find("#learn", HTMLButtonElement)]) offer(button, !this.#busy);
    find("#sit-help", HTMLElement).hidden = rules.seats_per_player - mine.length < 2;
    if (this.#busy && mine.length) return gettext("Waiting for the table to answer…");
    if (isLastRoundDealt(view)) return gettext("The last round has been dealt.");
    if (this.#seat !== null)
      return interpolate(gettext("Who takes seat %(number)s?"), { number: this.#seat + 1 });
    if (mine.length) return gettext("Who else is playing on this screen? Put commas between names.");
    if (canQueue(view)) return gettext("The table is full. Enter a name, and the next free seat is yours.");
    if (scene.seats.length >= rules.seats) return gettext("Enter a name, and a bot will give you its seat.");
    return gettext("Enter a name to join. It’s all play money.");
  }

  async #submit() {
    if (this.#busy) return;
    const names = this.#field.value
      .split(new RegExp(`[${this.#field.dataset.commas}]`))
      .map((name) => name.trim())
      .filter(Boolean);
    if (!names.length) return this.#refuse(gettext("Type a name first."), []);
    const first = !this.#session.view?.mine.length;
    this.#dock.guard.noteAnswer(this.#confirm);
    this.#busy = true;
    this.#session.redraw();
    for (const [index, name] of names.entries()) {
      const reply = await this.#ask(name, first && index === 0);
      this.#seat = null;
      if (reply.error === "unavailable") {
        // The name may have been seated after all, and the dock then moves on. A banner stays.
        this.#session.warned.emit(`${names.slice(index).map(markName).join(", ")}: ${reply.message}`, this.#session.untilNext("sit"));
      }
      if (!reply.ok) {
        this.#adding ||= index > 0 && Boolean(this.#session.view?.mine.length);
        return this.#refuse(
          names.length > 1 ? `${markName(name)}: ${reply.message}` : (reply.message ?? ""),
          names.slice(index),
        );
      }
      if (first && index === 0) remember({ name });
      await this.#session.whenShown(reply.version ?? 0);
    }
    this.#finish();
  }

  /** @type {(name: string, isOwn: boolean) => Promise<Reply>} Asks for a seat, or for a place in the queue. */
  #ask(name, isOwn) {
    const { view } = this.#session;
    const face = faceFor(name, isOwn);
    if (view && canQueue(view) && isOwn) return this.#session.send("watch", { name, face, queue: true });
    return this.#session.send("sit", { name, face, seat: this.#seat ?? undefined });
  }

  /**
   * @param {string} message
   * @param {string[]} unseated the names that got no seat, which stay in the field to be corrected
   */
  #refuse(message, unseated) {
    this.#busy = false;
    this.#session.redraw();
    this.#field.value = unseated.join(", ");
    this.#field.setAttribute("aria-invalid", "true");
    this.#field.focus();
    this.#dock.showProblem(message);
  }

  #finish() {
    this.#busy = this.#adding = false;
    this.#seat = null;
    this.#field.value = ownName();
    this.#session.redraw();
  }
}
