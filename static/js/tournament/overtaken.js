/** A command of the gathering can be overtaken by the start, and its refusal then comes to a page that has gone. */

import { gettext, interpolate } from "../common/i18n.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";

/** @import { Reply } from "../table/protocol.js" */
/** @import { Feed } from "./feed.js" */

const NOTE = "overtaken";

export const forgetOvertaken = () => keepInTab(NOTE, null);

/** @type {(feed: Feed, name: string, answer: Promise<Reply>) => Promise<Reply>} `name` is what the player pressed. */
export async function noteIfOvertaken(feed, name, answer) {
  keepInTab(NOTE, { code: feed.view?.tournament.code, name });
  const reply = await answer;
  if (reply.ok || !feed.view?.running) forgetOvertaken();
  return reply;
}

/** @param {string} code The warning for this tournament's table, or "". It is given once. */
export function takeOvertakenWarning(code) {
  const note = keptInTab(NOTE);
  forgetOvertaken();
  const template = gettext("“%(command)s” came too late: the tournament had started.");
  return note?.code === code ? interpolate(template, { command: note.name }) : "";
}
