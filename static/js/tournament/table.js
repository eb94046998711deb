/** A tournament's table: the usual table page, which also follows the tournament and moves on with it. */

import { find } from "../common/dom.js";
import { chat, session } from "../table/main.js";
import { hostingText } from "../table/words.js";
import { Feed, goTo, tableAwaiting } from "./feed.js";
import { setUpHosting } from "./hosting.js";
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

feed.changed.listen((view) => {
  const { tournament, hosting } = view;
  const own = tableAwaiting(view);
  if (own && own !== session.code) moveOn(`/t/${own}/`);
  chat.absentSpeakers = [...tournament.entrants, ...tournament.guests];
  find("[data-for-tournament-host]", HTMLElement).hidden = !hosting;
});

/** @type {string | null} */
let lastRole = null;
feed.changed.listen(({ tournament, player, hosting }) => {
  const role = hosting ? hostingText(tournament, player) : "";
  if (lastRole !== null && role !== lastRole) session.warned.emit(hostingText(tournament, player), () => feed.view?.hosting === hosting);
  lastRole = role;
});

let wasPlaying = false;
session.changed.listen(({ scene, focus }) => {
  if (scene.closed) moveOn(`/tournaments/${code}/`);
  const isPlaying = Boolean(focus && !focus.out);
  if (wasPlaying && !isPlaying) setTimeout(() => goTo(`/tournaments/${code}/`), FAREWELL_MS);
  wasPlaying = isPlaying;
});

feed.connection.start();
