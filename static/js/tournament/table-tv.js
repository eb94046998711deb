/** A tournament's table on a shared screen. When it closes, the screen goes back to the whole tournament. */

import { find } from "../common/dom.js";
import { session } from "../table/tv.js";
import { Feed, goTo } from "./feed.js";
import { setUpPosition } from "./position.js";
import { setUpResumeBanner } from "./resume-banner.js";

const code = find("#gap", HTMLElement).dataset.tournament ?? "";
const feed = new Feed(code, { spectating: true });

setUpPosition(session, feed, { withLinks: false });
setUpResumeBanner(session, feed);
session.changed.listen(({ scene }) => scene.closed && goTo(`/tournaments/${code}/tv/`));
feed.connection.start();
