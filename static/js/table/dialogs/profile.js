/** Changing the name and face of a seat, or of a watcher. */

import { remember } from "../../common/preferences.js";
import { DEFAULT_NAME, ownName } from "../profile.js";
import { ownGuest } from "../seat-rules.js";
import { dialogNamed } from "./dialogs.js";
import { setUpProfileForm } from "./profile-form.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @returns {(seat: Seat | undefined) => void} opens the dialog for that seat, or for a watcher
 */
export function setUpProfile(session) {
  /** @type {Seat | undefined} */
  let seat;
  const open = setUpProfileForm(async (profile) => {
    const { view } = session;
    seat ??= view?.mine.at(0); // A watcher may have been given a seat meanwhile.
    const { ok } = await (seat
      ? session.command("set_profile", { seat: (session.current(seat) ?? seat).seat, ...profile })
      : session.command("watch", { ...profile, queue: Boolean(view && ownGuest(view)?.queued) }));
    const isOwn = !seat || view?.mine.length === 1 || seat.name === ownName();
    if (ok && isOwn) remember(profile.name === DEFAULT_NAME ? { face: profile.face } : profile);
    return ok;
  });
  session.changed.listen(({ player }) => seat && session.current(seat)?.player !== player && dialogNamed("profile").close());
  return (chosen) => {
    seat = chosen;
    open(chosen ?? (session.view ? ownGuest(session.view) : undefined));
  };
}
