/** The one extra button beside the prompt, for whatever would most likely be wanted from the menu now. */

import { find, setText } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { DEFAULT_NAME } from "../profile.js";
import { canQueue, isLastRoundDealt, ownGuest, reservedSeats, untimedSeats } from "../seat-rules.js";
import { offer, onPress } from "./buttons.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Dock } from "./dock.js" */
/** @typedef {{label: string, run: () => void, isAlwaysReady?: boolean}} Choice */

// Calling the clock is always in the menu. It is suggested only after this long, so that it hurries nobody.
const PATIENCE_MS = 10_000;

/** @type {(session: Session, view: View) => Choice | null} While others on the screen are betting, its place goes to Next seat. */
function comingBack(session, view) {
  const { scene, focus, mine } = view;
  if (scene.phase === "betting" && !scene.paused_by && mine.some(({ away }) => !away)) return null;
  const seat = [focus, ...mine].find((each) => each?.away && !each.leaving);
  if (!seat || (isLastRoundDealt(view) && !seat.hands.length)) return null;
  const label = mine.length > 1 ? interpolate(gettext("%(name)s is back"), { name: seat.name }) : gettext("I’m back");
  // Rounds do not wait for a screen whose seats are all away, so this button must then take a tap at any moment of one.
  return { label, run: () => session.command("sit_in", { seat: seat.seat }), isAlwaysReady: mine.every(({ away }) => away) };
}

/** @type {(session: Session, view: View, facts: {hasWaitedLong: boolean, hasTimedOut: boolean}) => Choice | null} */
function choiceFor(session, view, { hasWaitedLong, hasTimedOut }) {
  const { scene, rules, focus, mine, hosting } = view;
  /** @type {(label: string, type: string, fields?: Record<string, unknown>) => Choice} */
  const command = (label, type, fields) => ({ label, run: () => session.command(type, fields) });
  const reserved = reservedSeats(view);

  if (scene.closed || scene.rounds_left === 0 || focus?.out) return null;
  const guest = ownGuest(view);
  if (guest?.queued) return command(gettext("Leave the queue"), "watch", { name: guest.name, queue: false });
  if (guest && canQueue(view)) return command(gettext("Join the queue"), "watch", { name: guest.name, queue: true });
  if (hosting && scene.resumes_at) return command(gettext("Stay paused"), "pause");
  const comeBack = comingBack(session, view);
  if (scene.paused_by) return hosting && scene.paused_by === "host" ? command(gettext("Resume"), "resume") : comeBack;
  if (!focus && reserved.length)
    return { label: gettext("Give up the seat"), run: () => reserved.forEach(({ seat }) => session.command("leave", { seat })) };
  if (focus?.can_top_up && !focus.bet && focus.stack < rules.min_bet) {
    return command(gettext("Top up"), "top_up", { seat: focus.seat });
  }
  if (focus && hasTimedOut && !focus.sitting_out && mine.length > 1 && scene.phase === "betting") {
    return command(gettext("Sit out"), "sit_out", { seat: focus.seat });
  }
  if (comeBack && (!focus?.prompt || scene.tournament)) return comeBack;
  const betting = scene.phase === "betting";
  const awaited = scene.seats.filter((seat) => !seat.bet && !seat.away);
  const awaitsUs = betting ? awaited.some((seat) => mine.includes(seat)) : Boolean(focus?.prompt);
  const awaitsOnlyOthers = awaited.length > 0 && !awaitsUs && scene.seats.some((seat) => seat.bet);
  if (betting && hosting && scene.opening !== "gathering" && awaitsOnlyOthers)
    return command(gettext("Deal now"), "deal_now", { round: scene.round });
  if (hasWaitedLong && !awaitsUs) return command(gettext("Call the clock"), "call_clock", { round: scene.round });
  if (betting && focus && mine.length > 1) {
    const next = mine[(mine.indexOf(focus) + 1) % mine.length];
    return { label: gettext("Next seat"), run: () => session.chooseSeat(next) };
  }
  return null;
}

export class Shortcut {
  #button = find("#shortcut", HTMLButtonElement);
  #session;
  #dock;
  #openProfile;
  /** @type {Choice | null} */
  #choice = null;
  #waitingFor = "";
  #hasWaitedLong = false;
  #patienceTimer = 0;

  /**
   * @param {Session} session
   * @param {Dock} dock
   * @param {(seat: Seat) => void} openProfile
   */
  constructor(session, dock, openProfile) {
    this.#openProfile = openProfile;
    this.#session = session;
    this.#dock = dock;
    onPress(this.#button, () => {
      dock.guard.noteAnswer(this.#button);
      this.#choice?.run();
    });
  }

  /** @param {View} view */
  draw(view) {
    this.#timeTheWait(view);
    const facts = { hasWaitedLong: this.#hasWaitedLong, hasTimedOut: Boolean(this.#dock.bet.timedOutSeat(view)) };
    this.#choice = choiceFor(this.#session, view, facts) ?? this.#profileChoice(view);
    this.#button.hidden = !this.#choice;
    this.#button.toggleAttribute("data-always-ready", Boolean(this.#choice?.isAlwaysReady));
    setText(this.#button, this.#choice?.label ?? "");
    offer(this.#button, true, this.#choice?.label);
  }

  /** @type {(view: View) => Choice | null} */
  #profileChoice({ scene, focus }) {
    const isUnnamed = focus?.name === DEFAULT_NAME && scene.phase === "betting" && scene.rounds_left !== 0;
    if (!focus || scene.tournament || !(isUnnamed || scene.opening === "gathering")) return null;
    return { label: isUnnamed ? gettext("Choose a name") : gettext("Change face"), run: () => this.#openProfile(focus) };
  }

  /** @param {View} view */
  #timeTheWait(view) {
    const [first] = untimedSeats(view);
    const waitingFor = first ? `${view.scene.round} ${first.prompt}` : "";
    if (waitingFor === this.#waitingFor) return;
    this.#waitingFor = waitingFor;
    this.#hasWaitedLong = false;
    clearTimeout(this.#patienceTimer);
    if (!first) return;
    this.#patienceTimer = window.setTimeout(() => {
      this.#hasWaitedLong = true;
      this.#session.redraw();
    }, PATIENCE_MS);
  }
}
