/** The host's controls over the table. The server enforces them; this only shows those that can be used now. */

import { find, setText } from "../../common/dom.js";
import { gettext, interpolate } from "../../common/i18n.js";
import { LABELS } from "../../common/labels.js";
import { enhanceRulesForm, fillRules, readRules, showOptionProblem, showUnreadableNumber } from "../../rules/form.js";
import { askToConfirm } from "./confirm.js";
import { closeDialogs, closeIfAccepted, commandButtons, dialogNamed, formOpener, occasionalButton } from "./dialogs.js";
import { followChanges, followFields } from "./following.js";

/** @import { Panel } from "../panel/panel.js" */
/** @import { Rules } from "../protocol.js" */
/** @import { Session } from "../session.js" */

/** @type {(session: Session, panel: Panel) => void} */
export function setUpHosting(session, panel) {
  /** @type {(type: string, fields?: () => Record<string, unknown>) => ReturnType<typeof commandButtons>} */
  const hostCommand = (type, fields) =>
    commandButtons(type, () => closeIfAccepted(session.command(type, fields?.())));
  const offerPause = hostCommand("pause");
  const offerResume = hostCommand("resume");
  const offerBot = hostCommand("add_bot");
  const offerEnd = hostCommand("last_rounds");
  const offerMore = commandButtons("play_on", () => closeIfAccepted(session.command("last_rounds", { enabled: false })));
  const offerDeal = occasionalButton("deal_now", () =>
    closeIfAccepted(session.command("deal_now", { round: session.view?.scene.round })),
  );
  setUpForcedStand(session);
  setUpRules(session);
  setUpSettings(session);

  commandButtons("people", () => {
    closeDialogs();
    panel.show("people");
  });
  const finishing = { label: gettext("Finish this round first"), run: () => session.command("close", { after_round: true }) };
  const offerClose = commandButtons("close", () =>
    askToConfirm(session, ({ scene, hosting }) => hosting && !scene.closed && ({
      title: gettext("Close the table for good?"),
      text: gettext("Stakes in play go back, everyone cashes out, and the table shows its podium."),
      yes: { label: gettext("Close now"), run: () => session.command("close") },
      gentler: scene.phase === "betting" ? undefined : finishing,
    })),
  );

  session.changed.listen(({ scene, rules, hosting }) => {
    const active = hosting && !scene.closed;
    const betting = scene.phase === "betting";
    for (const section of document.querySelectorAll("[data-for-host]")) section.toggleAttribute("hidden", !active);
    offerEnd(scene.rounds_left === null, scene.opening !== "gathering");
    // A stand-in can call the last rounds, which an owner who returns can still call off.
    offerClose(scene.owner === scene.host);
    offerMore(scene.rounds_left !== null);
    offerPause(!scene.paused_by);
    offerResume(Boolean(scene.paused_by), scene.paused_by === "host");
    offerBot(active, scene.seats.length < rules.seats);
    offerDeal(betting && !scene.paused_by && scene.seats.some((seat) => seat.bet));
    find("#rules-wait", HTMLElement).hidden = betting;
    if (!active) for (const name of ["rules", "settings"]) dialogNamed(name).close();
  });
}

/** @param {Session} session */
function setUpRules(session) {
  const form = find("#rules-form", HTMLFormElement);
  enhanceRulesForm(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (showUnreadableNumber(form)) return;
    const answer = session.send("set_rules", { rules: readRules(form) });
    closeIfAccepted(answer);
    const { ok, option = "", message = "" } = await answer;
    if (ok) return;
    const problem = message.replace(option, LABELS.options[option]?.label ?? option);
    if (!dialogNamed("rules").open) session.warned.emit(`${gettext("The rules were not changed.")} ${problem}`, session.untilNext("set_rules"));
    else if (!showOptionProblem(form, option, message)) session.refused.emit(message);
  });
  const open = formOpener("rules", (/** @type {Partial<Rules>} */ rules) => fillRules(form, rules));
  commandButtons("rules", () => open(session.view?.rules ?? {}));
  const follow = followChanges(() => readRules(form), (changed) => dialogNamed("rules").open && fillRules(form, changed));
  session.connection.helloReceived.listen(({ rules }) => follow(rules));
}

/** @param {Session} session */
function setUpSettings(session) {
  const [name, listed, locked] = ["name", "listed", "locked"].map((key) =>
    find(`#table-${key}-field`, HTMLInputElement),
  );
  find("#settings-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    closeIfAccepted(
      session.command("set_table", { name: name.value, listed: listed.checked, locked: locked.checked }),
    );
  });
  const open = formOpener("settings", (/** @type {[string, boolean, boolean]} */ values) => {
    [name.value, listed.checked, locked.checked] = values;
  });
  commandButtons("settings", () => {
    const scene = session.view?.scene;
    if (scene) open([scene.name, scene.listed, scene.locked]);
  });
  const follow = followFields({ name, listed, locked });
  session.changed.listen(({ scene }) => follow({ name: scene.name, listed: scene.listed, locked: scene.locked }));
}

/** @param {Session} session */
function setUpForcedStand(session) {
  // The button is for the turn that was on when the menu opened. It must not pass to the next player under a finger.
  /** @type {number | null | undefined} */
  let prompt;
  const stalling = () => session.view?.scene.seats.find((seat) => seat.prompt === prompt);
  const offerStand = occasionalButton("force_stand", () => {
    const seat = stalling();
    closeIfAccepted(session.command("force_stand", { seat: seat?.seat, prompt: seat?.prompt }));
  });
  const button = find('[data-command="force_stand"]', HTMLElement);
  session.changed.listen(({ scene, mine }) => {
    if (!dialogNamed("menu").open)
      prompt = scene.seats.find((seat) => seat.prompt !== null && !seat.bot && !mine.includes(seat))?.prompt;
    const seat = stalling();
    offerStand(Boolean(seat) && !scene.paused_by);
    const label = scene.phase === "insurance" ? gettext("No insurance for %(name)s") : gettext("Stand for %(name)s");
    if (seat) setText(button, interpolate(label, { name: seat.name }));
  });
}
