/** The table page. */

import { carryInputToNextPage } from "../common/carried-input.js";
import { find } from "../common/dom.js";
import { setUpAdjourning } from "./adjourning.js";
import { setUpAnnouncer } from "./announcer.js";
import { setUpTurnAlert, setUpBackToPlay } from "./attention.js";
import { setUpBanners } from "./banners.js";
import { showProblemInDialog, setUpDialogs } from "./dialogs/dialogs.js";
import { setUpHelp } from "./dialogs/help.js";
import { setUpHosting } from "./dialogs/host.js";
import { setUpAnotherDevice, setUpInvite } from "./dialogs/links.js";
import { setUpMenu } from "./dialogs/menu.js";
import { setUpPersonDialog } from "./dialogs/person.js";
import { setUpProfile } from "./dialogs/profile.js";
import { Dock } from "./dock/dock.js";
import { Felt } from "./felt.js";
import { setUpGathering } from "./gathering.js";
import { setUpHeading } from "./heading.js";
import { setUpKeys } from "./keys.js";
import { setUpOutcome } from "./outcome.js";
import { setUpChat } from "./panel/chat.js";
import { setUpLog } from "./panel/log.js";
import { Panel } from "./panel/panel.js";
import { setUpPeople } from "./panel/people.js";
import { setUpStandings } from "./panel/standings.js";
import { setUpPlayAgain } from "./play-again.js";
import { setUpPodium } from "./podium.js";
import { Session } from "./session.js";
import { setUpShuffleMark } from "./shuffle-mark.js";
import { setUpSounds } from "./sounds.js";
import { setUpTapShield } from "../common/tap-shield.js";
import { keepScreenAwake } from "./wake-lock.js";

export const session = new Session(find("#felt", HTMLElement).dataset.code ?? "");

const panel = new Panel(session);
const openProfile = setUpProfile(session);
export const dock = new Dock(session, setUpShuffleMark(session), openProfile);
panel.aboutToClose.listen((root) => dock.guard.prepareToGuard(root)());
new Felt(session, (seat) => dock.sit.open(seat));
session.refused.listen((message, isForNow) => showProblemInDialog(message, isForNow) || dock.showProblem(message));
setUpHeading(session);
setUpGathering(session);
setUpOutcome(session);
setUpPodium(session);
setUpPlayAgain(session);
setUpAdjourning(session);
setUpKeys(session, dock);
setUpTapShield(session.changed);
carryInputToNextPage();

export const chat = setUpChat(session, panel);
setUpLog(session);
setUpStandings(session);
setUpPeople(session, setUpPersonDialog(session));

setUpDialogs(session);
setUpMenu(session, dock, openProfile);
setUpHelp(session);
setUpHosting(session, panel);
setUpInvite();
session.changed.listen(({ scene }) => (find("#invite-locked", HTMLElement).hidden = !scene.locked || scene.tournament !== null));
setUpAnotherDevice();

setUpBanners(session);
setUpAnnouncer(session);
setUpSounds(session);
setUpTurnAlert(session, dock);
setUpBackToPlay(session, panel);
keepScreenAwake(session, ({ mine }) => mine.some((seat) => !seat.away));

session.connection.start();
