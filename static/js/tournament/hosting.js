/** The host's controls, on the tournament's page and at its tables. The server enforces them. */

import { find, markName, withoutMarks } from "../common/dom.js";
import { gettext, interpolate } from "../common/i18n.js";
import { askToConfirm } from "../table/dialogs/confirm.js";
import { closeIfAccepted, commandButtons, dialogNamed, openDialog } from "../table/dialogs/dialogs.js";
import { watcherName } from "../table/watcher-name.js";
import { hostingText } from "../table/words.js";

/** @import { Feed, View } from "./feed.js" */

/** @param {View} view By player, the name of everyone whom the host can do something about. */
function manageable({ tournament: { entrants, guests, barred, connected, owner }, player: host }) {
  const people = new Map(entrants.map(({ player, name }) => [player, name]));
  for (const { player, name } of [...guests, ...barred]) if (!people.has(player)) people.set(player, name || watcherName(player));
  for (const player of connected) if (!people.has(player)) people.set(player, watcherName(player));
  for (const player of [host, owner ?? "", ""]) people.delete(player);
  return people;
}

/** @param {Feed} feed */
function setUpPeople(feed) {
  const picker = find("#managed-person", HTMLSelectElement);
  const chosen = () => ({ player: picker.value, name: picker.selectedOptions[0]?.text ?? "" });
  /** @type {(type: string, fields?: Record<string, unknown>) => () => void} */
  const sending = (type, fields) => () => closeIfAccepted(feed.command(type, { player: picker.value, ...fields }));
  /** @type {(bar: boolean) => () => void} */
  const removing = (bar) => () => {
    const { player, name } = chosen();
    const remove = () => feed.command("remove", { player, bar });
    const isPlaying = feed.view?.running && feed.view.tournament.entrants.some((each) => each.player === player && !each.removed);
    if (!isPlaying) return closeIfAccepted(remove());
    const [template, label] = bar ? [gettext("Remove and bar %(names)s?"), gettext("Remove and bar")] : [gettext("Remove %(name)s?"), gettext("Remove")];
    askToConfirm(feed, ({ tournament, hosting, running }) => hosting && running && ({
      title: interpolate(template, { name, names: markName(name) }),
      text:
        tournament.entrants.filter(({ removed }) => !removed).length > 2
          ? gettext("They are placed last. This cannot be undone.")
          : gettext("They are placed last, and the one player who is left wins. This cannot be undone."),
      yes: { label, run: remove },
    }));
  };
  const offerHosting = commandButtons("entrant_host", () => {
    const { player, name } = chosen();
    askToConfirm(feed, (view) => view.hosting && ({
      title: interpolate(gettext("Make %(name)s the host?"), { name }),
      text:
        view.tournament.owner === view.player
          ? gettext("They become its owner and host, and only they can give it back.")
          : gettext("They get the host’s controls in your place."),
      yes: { label: gettext("Make host"), run: () => feed.command("pass_host", { player }) },
    }));
  });
  const offerMute = commandButtons("entrant_mute", sending("mute", { muted: true }));
  const offerUnmute = commandButtons("entrant_unmute", sending("mute", { muted: false }));
  const offerRemove = commandButtons("entrant_remove", removing(false));
  const offerBar = commandButtons("entrant_bar", removing(true));
  const offerUnbar = commandButtons("entrant_unbar", sending("unbar"));

  function drawButtons() {
    if (!feed.view) return;
    const [{ entrants, muted, barred, phase }, player] = [feed.view.tournament, picker.value];
    const entrant = entrants.find((each) => each.player === player);
    const isPerson = player !== "" && !entrant?.bot;
    const isBarred = barred.some((each) => each.player === player);
    const isOpen = feed.view.running || phase === "gathering";
    offerHosting(isOpen, isPerson && entrant?.removed === false);
    offerMute(!muted.includes(player), isPerson);
    offerUnmute(muted.includes(player));
    offerRemove(isOpen, entrant?.removed === false);
    offerBar(isOpen && !isBarred, isPerson);
    offerUnbar(isBarred);
  }

  // The list is filled only as the dialog opens, so that the choice never changes under a finger.
  const offer = commandButtons("manage_entrants", () => {
    const people = feed.view ? [...manageable(feed.view)] : [];
    picker.replaceChildren(new Option(gettext("Choose someone"), ""), ...people.map(([player, name]) => new Option(withoutMarks(name), player)));
    drawButtons();
    openDialog("entrants");
  });
  picker.addEventListener("change", drawButtons);
  feed.changed.listen((view) => {
    offer(view.hosting, manageable(view).size > 0);
    drawButtons();
    if (!view.hosting) dialogNamed("entrants").close();
  });
}

/** @param {Feed} feed */
export function setUpHosting(feed) {
  const offerPause = commandButtons("pause_all", () => closeIfAccepted(feed.command("pause")));
  const offerResume = commandButtons("resume_all", () => closeIfAccepted(feed.command("resume")));
  const offerStay = commandButtons("stay_paused", () => closeIfAccepted(feed.command("pause")));
  const offerClock = commandButtons("clock_the_pause", () => closeIfAccepted(feed.command("call_clock")));
  const offerCancel = commandButtons("cancel_tournament", () =>
    askToConfirm(feed, ({ tournament, hosting, running }) => hosting && (running || tournament.phase === "gathering") && ({
      title: gettext("Cancel the tournament?"),
      text:
        tournament.phase === "gathering"
          ? gettext("It will not be played, and nobody can enter it any more. This cannot be undone.")
          : gettext("Play stops at every table, and nobody gets a place. This cannot be undone."),
      yes: { label: gettext("End it for everyone"), run: () => feed.command("cancel") },
      no: gettext("Keep the tournament"),
    })),
  );
  setUpPeople(feed);
  feed.changed.listen(({ tournament: { paused_by, resumes_at, phase, host, owner }, hosting, running, own }) => {
    offerPause(hosting && running && !paused_by);
    offerResume(hosting && paused_by === "host");
    offerStay(hosting && resumes_at !== null);
    offerClock(!hosting && own?.removed === false && paused_by === "host", resumes_at === null);
    offerCancel(hosting && host === owner && (running || phase === "gathering"));
  });
}

/** @type {(feed: Feed, tell: (text: string, hosting: boolean) => void) => void} */
export function whenHostingChanges(feed, tell) {
  /** @type {string | null} */
  let lastRole = null;
  feed.changed.listen(({ tournament, player, hosting }) => {
    const role = hosting ? hostingText(tournament, player) : "";
    if (lastRole !== null && role !== lastRole) tell(hostingText(tournament, player), hosting);
    lastRole = role;
  });
}
