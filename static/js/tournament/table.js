/** A tournament's table: the usual table page, which also follows the tournament and moves on with it. */

import { find } from "../common/dom.js";
import { chat, session } from "../table/main.js";
import { Feed, goTo, tableAwaiting } from "./feed.js";
import { setUpHosting, whenHostingChanges } from "./hosting.js";
import { takeLeftBehindWarning } from "./left-behind.js";
import { takeOvertakenWarning } from "./overtaken.js";
import { setUpPosition } from "./position.js";
import { setUpResumeBanner } from "./resume-banner.js";

// Time to read how the last hand went, before someone who is out is taken to the standings.
const FAREWELL_MS = 6_000;

const code = find("#gap", HTMLElement).dataset.tournament ?? "";
const feed = new Feed(code);
const moveOn = (/** @type {string} */ path) => session.gaps.whenNewsIsRead().then(() => goTo(path));

setUpPosition(session, feed);
setUpResumeBanner(session, feed);
setUpHosting(feed);
feed.refused.listen((message) => session.refused.emit(message));
feed.waiting.listen((isWaiting) => session.noteWaitingElsewhere(isWaiting));
const overtaken = takeOvertakenWarning(code);
if (overtaken) session.warned.emit(overtaken);

feed.changed.listen((view) => {
  const { tournament, hosting } = view;
  const own = tableAwaiting(view);
  if (own && own !== session.code) moveOn(`/t/${own}/`);
  const leftBehind = takeLeftBehindWarning(view);
  if (leftBehind) session.warned.emit(leftBehind);
  chat.absentSpeakers = [...tournament.entrants, ...tournament.guests];
  find("[data-for-tournament-host]", HTMLElement).hidden = !hosting;
});

whenHostingChanges(feed, (text, hosting) => session.warned.emit(text, () => feed.view?.hosting === hosting));

let wasPlaying = false;
session.changed.listen(({ scene, focus }) => {
  if (scene.closed) moveOn(`/tournaments/${code}/`);
  const isPlaying = Boolean(focus && !focus.out);
  if (wasPlaying && !isPlaying) setTimeout(() => goTo(`/tournaments/${code}/`), FAREWELL_MS);
  wasPlaying = isPlaying;
});

feed.connection.start();
