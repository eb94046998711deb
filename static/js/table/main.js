/** The table page. */

import { find } from "../common/dom.js";
import { setUpAnnouncer } from "./announcer.js";
import { keepScreenAwake, setUpTurnAlert, setUpBackToPlay } from "./attention.js";
import { setUpBanners } from "./banners.js";
import { showProblemInDialog, setUpDialogs } from "./dialogs/dialogs.js";
import { setUpHosting } from "./dialogs/host.js";
import { setUpInvite, setUpMove } from "./dialogs/links.js";
import { setUpMenu } from "./dialogs/menu.js";
import { setUpPersonDialog } from "./dialogs/person.js";
import { Dock } from "./dock/dock.js";
import { Felt } from "./felt.js";
import { setUpKeys } from "./keys.js";
import { setUpOutcome } from "./outcome.js";
import { setUpChat } from "./panel/chat.js";
import { setUpLog } from "./panel/log.js";
import { Panel } from "./panel/panel.js";
import { setUpPeople } from "./panel/people.js";
import { setUpStandings } from "./panel/standings.js";
import { Session } from "./session.js";
import { setUpShuffleMark } from "./shuffle-mark.js";
import { setUpSounds } from "./sounds.js";

const session = new Session(find("#felt", HTMLElement).dataset.code ?? "");

const panel = new Panel(session);
const dock = new Dock(session, setUpShuffleMark(session));
new Felt(session, (seat) => dock.sit.open(seat));
session.refused.listen((message) => showProblemInDialog(message) || dock.showProblem(message));
setUpOutcome(session);
setUpKeys(session, dock);

setUpChat(session, panel);
setUpLog(session);
setUpStandings(session);
setUpPeople(session, setUpPersonDialog(session));

setUpDialogs(session);
setUpMenu(session, dock);
setUpHosting(session, panel);
setUpInvite();
setUpMove(session);

setUpBanners(session);
setUpAnnouncer(session);
setUpSounds(session);
setUpTurnAlert(session);
setUpBackToPlay(session, panel);
keepScreenAwake(session, ({ mine }) => mine.some((seat) => !seat.away));

session.connection.start();
