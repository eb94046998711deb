/** Chat and quick reactions. */

import { element, find, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { watcherName } from "../words.js";
import { Feed } from "./feed.js";

/** @import { ChatLine, Notice, Reaction } from "../protocol.js" */
/** @import { Session } from "../session.js" */
/** @import { Panel } from "./panel.js" */

/** @type {(line: ChatLine | Notice | Reaction, session: Session) => HTMLElement} */
function lineElement(line, session) {
  if (line.type === "notice") {
    return element(
      "p",
      { class: "chat__line notice" },
      element("b", {}, gettext("Operator")),
      " ",
      line.text,
    );
  }
  const own = line.player === session.view?.player;
  return element(
    "p",
    {
      class: own ? "chat__line chat__line--own" : "chat__line",
      "data-player": line.player,
      hidden: session.view?.scene.muted.includes(line.player),
    },
    element("b", { dir: "auto" }, line.name ?? watcherName(line.player)),
    " ",
    element("bdi", {}, line.type === "chat" ? line.text : line.emoji),
  );
}

/** @type {(session: Session, panel: Panel) => void} */
export function setUpChat(session, panel) {
  const feed = new Feed(find("#chat-lines", HTMLElement));
  const field = find("#chat-text", HTMLInputElement);
  const problem = find("#chat-problem", HTMLElement);
  const reactions = find("#reactions", HTMLElement);
  /** @type {Set<string>} A line that was said while the history was being read arrives twice. */
  let inHistory = new Set();

  session.connection.talked.listen((talk) => {
    if (talk.type === "chat_history") {
      inHistory = new Set(talk.lines.map((line) => line.key));
      feed.clear();
      feed.add(...talk.lines.map((line) => lineElement(line, session)));
    } else if (talk.type === "reaction") {
      // A seated player's reaction shows at the seat.
      if (talk.name === null) feed.add(lineElement(talk, session));
    } else if (["chat", "notice"].includes(talk.type) && !inHistory.has(talk.key)) {
      feed.add(lineElement(talk, session));
      panel.noteChatLine();
    }
  });

  /** @type {(type: string, fields: Record<string, string>) => Promise<boolean>} */
  async function send(type, fields) {
    const reply = await session.connection.send(type, fields);
    setText(problem, reply.message ?? "");
    return reply.ok;
  }

  // Browsers submit once after a Korean syllable is committed, whereas keydown sees that Enter twice.
  find("#chat-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    if (text && !(await send("chat", { text }))) field.value ||= text;
  });

  session.connection.greeted.listen((hello) => {
    const buttons = hello.reactions.map((emoji) => {
      const button = element("button", { type: "button" }, emoji);
      button.addEventListener("click", async () => {
        if ((await send("react", { emoji })) && session.view?.focus) panel.yieldToFelt();
      });
      return button;
    });
    reactions.replaceChildren(...buttons);
  });

  session.changed.listen(({ scene, player }) => {
    // What got someone muted should not stay on everyone's screen.
    for (const line of document.querySelectorAll(".chat__line[data-player]"))
      line.toggleAttribute("hidden", scene.muted.includes(line.getAttribute("data-player") ?? ""));
    const muted = scene.muted.includes(player);
    find("#chat-controls", HTMLFieldSetElement).disabled = muted || scene.closed;
    field.placeholder = muted ? gettext("The host has muted you.") : gettext("Say something");
  });
}
