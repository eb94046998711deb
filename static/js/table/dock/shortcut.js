/** The one extra button beside the prompt, for whatever would most likely be wanted from the menu now. */

import { find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { offer, onPress } from "./buttons.js";
import { reservedSeat } from "./sit.js";

/** @import { Session, View } from "../session.js" */
/** @typedef {{label: string, run: () => void}} Choice */

/** @type {(session: Session, view: View) => Choice | null} */
function choiceFor(session, view) {
  const { scene, rules, focus, mine, hosting } = view;
  /** @type {(label: string, type: string, fields?: Record<string, unknown>) => Choice} */
  const command = (label, type, fields) => ({ label, run: () => session.command(type, fields) });
  const reserved = reservedSeat(view);

  if (scene.closed) return null;
  if (scene.paused_by)
    return hosting && scene.paused_by === "host" ? command(gettext("Resume"), "resume") : null;
  if (!focus && reserved) return command(gettext("Stop waiting"), "leave", { seat: reserved.seat });
  if (focus?.can_top_up && !focus.bet && focus.stack < rules.min_bet) {
    return command(gettext("Top up"), "top_up", { seat: focus.seat });
  }
  if (focus?.away && !focus.prompt) return command(gettext("I’m back"), "sit_in", { seat: focus.seat });
  if (scene.phase !== "betting") return null;
  if (hosting && mine.every((seat) => seat.bet || seat.away) && scene.seats.some((seat) => seat.bet)) {
    return command(gettext("Deal now"), "deal_now", { round: scene.round });
  }
  if (focus && mine.length > 1) {
    const next = mine[(mine.indexOf(focus) + 1) % mine.length];
    return { label: gettext("Next seat"), run: () => session.chooseSeat(next.seat) };
  }
  return null;
}

export class Shortcut {
  #button = find("#shortcut", HTMLButtonElement);
  #session;
  /** @type {Choice | null} */
  #choice = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onPress(this.#button, () => this.#choice?.run());
  }

  /**
   * @param {View} view
   * @param {boolean} armed
   */
  draw(view, armed) {
    this.#choice = choiceFor(this.#session, view);
    this.#button.hidden = !this.#choice;
    setText(this.#button, this.#choice?.label ?? "");
    offer(this.#button, true, armed);
  }
}
