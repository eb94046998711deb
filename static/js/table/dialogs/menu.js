/** The part of the menu that every player has: their own seat, and this browser's settings. */

import { find, setText } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { preferences, remember } from "../../common/preferences.js";
import { canCallClock, reservedSeats, whyNoSeat } from "../seat-rules.js";
import { askToConfirm } from "./confirm.js";
import { closeDialogs, closeIfAccepted, commandButtons, dialogNamed, occasionalButton, openDialog } from "./dialogs.js";

/** @import { Dock } from "../dock/dock.js" */
/** @import { Seat } from "../protocol.js" */
/** @import { Session, View } from "../session.js" */
/** @import { Question } from "./confirm.js" */

/** @type {(session: Session, view: View, leaving: Seat) => Question} */
function leavingQuestion(session, { scene, mine, hosting }, leaving) {
  const text = gettext("Any hand in play stands and is paid. You cash out, and your result stays in the standings.");
  const isForGood = scene.locked && mine.every((own) => own.leaving || own.sitting === leaving.sitting) && (!hosting || scene.owner !== scene.host);
  const run = async () => {
    const now = session.current(leaving);
    return now ? session.command("leave", { seat: now.seat }) : { ok: true };
  };
  return {
    title: interpolate(gettext("Leave the table, %(name)s?"), { name: leaving.name }),
    text: isForGood ? `${text} ${gettext("The table is locked, so you cannot sit down again.")}` : text,
    yes: { label: gettext("Leave seat"), run },
  };
}

/** @type {(session: Session, dock: Dock, openProfile: (seat: Seat | undefined) => void) => void} */
export function setUpMenu(session, dock, openProfile) {
  const picker = find("#menu-seat", HTMLSelectElement);
  const autoplay = find("#autoplay", HTMLInputElement);
  const picked = () => session.view?.mine.find((own) => String(own.sitting) === picker.value);
  const seat = () => picked() ?? session.view?.focus;
  /** @param {string} type */
  const seatCommand = (type) =>
    commandButtons(type, () => closeIfAccepted(session.command(type, { seat: seat()?.seat })));

  commandButtons("menu", () => {
    picker.value = String(session.view?.focus?.sitting);
    session.redraw();
    openDialog("menu");
  });
  picker.addEventListener("change", () => session.redraw());
  const [offerSitOut, offerSitIn, offerTopUp] = ["sit_out", "sit_in", "top_up"].map(seatCommand);
  const offerClock = occasionalButton("call_clock", () =>
    closeIfAccepted(session.command("call_clock", { round: session.view?.scene.round })),
  );
  const offerProfile = commandButtons("profile", () => openProfile(seat()));
  const offerAnother = commandButtons("another", () => {
    closeDialogs();
    dock.sit.open(null);
  });
  const offerLeave = commandButtons("leave", () => {
    const leaving = seat();
    if (leaving) askToConfirm(session, (view) => Boolean(session.current(leaving)) && leavingQuestion(session, view, leaving));
  });

  /** @type {Map<number, {enabled: boolean}>} By sitting, the latest change of autoplay that the table does not show yet. */
  const switching = new Map();
  autoplay.addEventListener("change", async () => {
    const [own, change] = [seat(), { enabled: autoplay.checked }];
    if (!own) return;
    switching.set(own.sitting, change);
    const { version = 0 } = await session.command("set_autoplay", { seat: own.seat, ...change });
    await session.whenShown(version);
    if (switching.get(own.sitting) === change) switching.delete(own.sitting);
    session.redraw();
  });

  // Keyboard help is of use on a touch screen only if a keyboard turns out to be attached.
  document.addEventListener("keydown", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) document.body.classList.add("has-keyboard");
  });
  const keys = find("#keys", HTMLInputElement);
  keys.checked = preferences.keys;
  keys.addEventListener("change", () => remember({ keys: keys.checked }));

  session.changed.listen((view) => {
    const choices = JSON.stringify(view.mine.map((own) => [own.sitting, own.name]));
    if (picker.dataset.choices !== choices) {
      // If the name that the menu is for has gone, its buttons must not pass to another on this screen.
      if (picker.value && !picked() && view.mine.length) dialogNamed("menu").close();
      const chosen = picked();
      picker.dataset.choices = choices;
      picker.replaceChildren(...view.mine.map((own) => new Option(own.name, String(own.sitting), false, own === chosen)));
    }
    picker.hidden = view.mine.length < 2;
    const own = seat();
    const isFixed = view.scene.tournament !== null; // Nobody leaves, tops up or renames at a tournament's table.
    for (const section of document.querySelectorAll("[data-for-seat]")) section.toggleAttribute("hidden", !own || isFixed);
    find("#watcher-section", HTMLElement).hidden = Boolean(own) || view.scene.closed || isFixed;
    offerProfile(Boolean(own) || !reservedSeats(view).length); // A name is fixed while it waits for a bot's seat.
    if (!own) return;
    setText(find("#menu-seat-name", HTMLElement), picker.hidden ? own.name : "");
    offerSitOut(!own.away && !own.leaving);
    offerSitIn(own.away && !own.leaving);
    offerTopUp(true, own.can_top_up);
    offerClock(canCallClock(view));
    offerAnother(true, !whyNoSeat(view));
    offerLeave(true, !own.leaving);
    autoplay.checked = switching.get(own.sitting)?.enabled ?? own.autoplay;
  });
}
