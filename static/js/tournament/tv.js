/** A tournament on a shared screen: the invitation, every table's standings, the first final, and the podium. */

import { find } from "../common/dom.js";
import { keepScreenAwake } from "../table/wake-lock.js";
import { Feed, goTo } from "./feed.js";
import { reloadForPodium, setUpOverview, whenHostGoesToRematch } from "./overview.js";
import { drawStandings } from "./standings.js";

const feed = new Feed(find("#tournament", HTMLElement).dataset.code ?? "", { spectating: true });

feed.changed.listen((view) => {
  const { phase, tables } = view.tournament;
  if (phase === "finals" && !tables[0].finished) goTo(`/t/${tables[0].code}/tv/`);
  drawStandings(view, { withLinks: false });
});
setUpOverview(feed);
reloadForPodium(feed);
whenHostGoesToRematch(feed, (code) => goTo(`/tournaments/${code}/tv/`));
keepScreenAwake(feed, ({ tournament }) => tournament.phase !== "cancelled");
feed.connection.start();
