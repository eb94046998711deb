/** Before the start: entering, names and faces, and the host's options and Start. */

import { find } from "../common/dom.js";
import { gettext, interpolate, listNames } from "../common/i18n.js";
import { remember } from "../common/preferences.js";
import { askToConfirm } from "../table/dialogs/confirm.js";
import { closeIfAccepted, commandButtons, dialogNamed, openDialog } from "../table/dialogs/dialogs.js";
import { followFields } from "../table/dialogs/following.js";
import { setUpProfileForm } from "../table/dialogs/profile-form.js";
import { faceFor, ownName } from "../table/profile.js";
import { forgetOvertaken, noteIfOvertaken } from "./overtaken.js";
import { LIMITS, isFull } from "./overview.js";
import { raiseShield } from "../common/tap-shield.js";

/** @import { Feed, View } from "./feed.js" */

// Start can come to lie where Enter was, so it waits until a double tap is over.
const SETTLING_MS = 700;

/** @param {View} view */
const isBarred = ({ tournament, player }) => tournament.barred.some((person) => person.player === player);

/** @param {Feed} feed */
function setUpEntering(feed) {
  const form = find("#entry-form", HTMLFormElement);
  const field = find("#name", HTMLInputElement);
  field.value = ownName();
  field.addEventListener("input", () => field.removeAttribute("aria-invalid"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field.value.trim();
    if (!name) feed.refused.emit(gettext("Type a name first."));
    else if (new RegExp(`[${field.dataset.commas}]`).test(name)) feed.refused.emit(gettext("Type one name. Bets are sealed here, so each player needs a device of their own."));
    else if ((await feed.command("enter", { name, face: faceFor(name, true) })).ok) return remember({ name });
    field.setAttribute("aria-invalid", "true");
    field.focus();
  });

  let isWithdrawing = false;
  async function withdraw() {
    isWithdrawing = true;
    const reply = await noteIfOvertaken(feed, gettext("Withdraw"), feed.command("withdraw"));
    isWithdrawing &&= reply.ok;
    return reply;
  }
  const offerWithdrawal = commandButtons("withdraw", () =>
    askToConfirm(feed, ({ own }) => Boolean(own) && ({
      title: gettext("Withdraw from the tournament?"),
      text: gettext("You can enter again until it starts."),
      yes: { label: gettext("Withdraw"), run: withdraw },
    })),
  );
  let wasEntered = false;
  feed.changed.listen((view) => {
    const { tournament, own } = view;
    const isOpen = tournament.phase === "gathering";
    const hadFocus = form.contains(document.activeElement);
    form.hidden = !isOpen || Boolean(own) || isBarred(view) || isFull(tournament);
    if (hadFocus && form.hidden) find("#invite", HTMLElement).focus();
    offerWithdrawal(isOpen && Boolean(own));
    // The host may have removed them, or they may have withdrawn on another device.
    if (wasEntered && !own && !isWithdrawing) feed.refused.emit(gettext("You are no longer in this tournament."));
    isWithdrawing &&= Boolean(own);
    wasEntered = Boolean(own);
  });
}

/** @param {Feed} feed */
function setUpNames(feed) {
  const open = setUpProfileForm(async (profile) => {
    const { ok } = await noteIfOvertaken(feed, gettext("Name and face"), feed.command(feed.view?.own ? "enter" : "watch", profile));
    if (ok) remember(profile);
    return ok;
  });
  const guest = () => feed.view?.tournament.guests.find(({ player }) => player === feed.view?.player);
  const offerOwn = commandButtons("own_profile", () => open(feed.view?.own));
  const offerGuest = commandButtons("guest_profile", () => open(guest()));
  feed.changed.listen((view) => {
    offerOwn(Boolean(view.own));
    offerGuest(!view.own && !guest() && !isBarred(view) && find("#entry-form", HTMLElement).hidden === true);
  });
}

/** @param {Feed} feed */
function setUpOptions(feed) {
  const name = find("#option-name", HTMLInputElement);
  const [rounds, preset] = ["rounds", "preset"].map((key) => find(`#option-${key}`, HTMLSelectElement));
  const offer = commandButtons("options", () => {
    const tournament = feed.view?.tournament;
    if (!tournament) return;
    [name.value, rounds.value, preset.value] = [tournament.name, String(tournament.rounds), tournament.preset ?? ""];
    preset.options[0].hidden = tournament.preset !== null;
    openDialog("options");
  });
  find("#options-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    closeIfAccepted(feed.command("set_up", { name: name.value, rounds: Number(rounds.value), preset: preset.value || null }));
  });
  const follow = followFields({ name, rounds, preset });
  feed.changed.listen(({ hosting, tournament }) => {
    offer(hosting);
    follow({ name: tournament.name, rounds: tournament.rounds, preset: tournament.preset ?? "" });
    if (!hosting || tournament.phase !== "gathering") dialogNamed("options").close();
  });
}

/** @param {View} view What the host should know before starting, or "". */
function doubtsText({ tournament: { entrants, connected }, own }) {
  const absent = entrants.filter(({ bot, player }) => !bot && !connected.includes(player));
  const doubts = [
    !own && gettext("You have not entered, so you will only watch."),
    absent.length > 0 && interpolate(gettext("Offline now: %(names)s. They bet the minimum until they are back."), { names: listNames(absent) }),
  ];
  return doubts.filter(Boolean).join(" ");
}

/** @param {Feed} feed */
function start(feed) {
  const run = () => feed.command("start");
  if (feed.view && !doubtsText(feed.view)) return void run();
  askToConfirm(feed, (view) => view.hosting && view.tournament.phase === "gathering" && ({
    title: doubtsText(view) ? gettext("Start anyway?") : gettext("Start now?"),
    text: doubtsText(view) || gettext("Everyone who has entered is online."),
    yes: { label: gettext("Start"), run },
  }));
}

/** A list that gains or loses a row moves the buttons under it, perhaps as a finger is on its way to one. */
function shieldShiftedButtons() {
  let before = 0;
  new ResizeObserver(([{ contentRect: { height } }]) => {
    if (before && height && height !== before) raiseShield(find("#gathered .cluster", HTMLElement).getBoundingClientRect());
    before = height;
  }).observe(find("#entrants", HTMLElement));
}

/** @param {Feed} feed */
export function setUpGathering(feed) {
  forgetOvertaken(); // After a reload, this page shows whether the command worked.
  shieldShiftedButtons();
  setUpEntering(feed);
  setUpNames(feed);
  setUpOptions(feed);
  let enteredAt = -Infinity;
  find("#entry-form", HTMLFormElement).addEventListener("submit", () => (enteredAt = Infinity));
  const offerStart = commandButtons("start", () => performance.now() - enteredAt > SETTLING_MS && start(feed));
  const offerBot = commandButtons("add_bot", () => feed.command("add_bot"));
  feed.refused.listen(() => (enteredAt = -Infinity));

  feed.changed.listen(({ tournament: { phase, entrants }, hosting, own }) => {
    if (own && enteredAt === Infinity) enteredAt = performance.now();
    const [isOpen, canStart] = [phase === "gathering", entrants.length >= LIMITS.fewest];
    offerStart(isOpen && hosting, canStart);
    offerBot(hosting, entrants.length < LIMITS.most);
    // The gold button is the host's next step: enter, then invite, then start.
    const invite = find("#invite", HTMLElement);
    invite.hidden = !isOpen;
    invite.classList.toggle("button--primary", hosting && Boolean(own) && !canStart);
    find("#start", HTMLElement).classList.toggle("button--primary", Boolean(own) && canStart);
  });
}
