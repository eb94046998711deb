/** Chat and quick reactions. */

import { element, find, nameElement, setText } from "../../common/dom.js";
import { colourClass, faceElement } from "../../common/faces.js";
import { gettext } from "../../common/i18n.js";
import { isBarred } from "../seat-rules.js";
import { watcherName } from "../words.js";
import { Feed } from "./feed.js";

/** @import { ChatMessage, Notice, Reaction } from "../protocol.js" */
/** @import { Session } from "../session.js" */
/** @import { Panel } from "./panel.js" */

// Those that have a button on the felt. The chat panel has them all.
const QUICK_REACTIONS = ["👏", "😂", "😭", "🔥"];

/** @type {(speaker: ChatMessage | Reaction, session: Session) => string | undefined} */
function faceOf({ player, name }, { view }) {
  const people = view ? [...view.scene.standings.players, ...view.scene.guests] : [];
  const theirs = people.filter((person) => person.player === player);
  return name === null ? undefined : (theirs.find((person) => person.name === name) ?? theirs[0])?.face;
}

/** @type {(message: ChatMessage | Notice | Reaction, session: Session) => HTMLElement} */
function messageElement(message, session) {
  if (message.type === "notice") {
    return element(
      "p",
      { class: "chat__message notice" },
      element("b", {}, gettext("Operator")),
      " ",
      message.text,
    );
  }
  const face = faceOf(message, session);
  return element(
    "p",
    {
      class: "chat__message",
      "data-player": message.player,
      hidden: session.view?.scene.muted.includes(message.player),
    },
    face && faceElement(face),
    element("b", { class: face && colourClass(face) }, message.name ? nameElement(message.name) : watcherName(message.player)),
    " ",
    element("bdi", {}, message.type === "chat" ? message.text : message.emoji),
  );
}

/** @type {(session: Session, panel: Panel) => void} */
export function setUpChat(session, panel) {
  const feed = new Feed(find("#chat-messages", HTMLElement));
  const field = find("#chat-text", HTMLInputElement);
  const problem = find("#chat-problem", HTMLElement);
  const quickReactions = find("#quick-reactions", HTMLElement);
  const reactions = find("#reactions", HTMLElement);
  /** @type {Set<string>} The history's keys. A message sent while the server read the history arrives twice. */
  let inHistory = new Set();

  session.connection.chatReceived.listen((update) => {
    if (update.type === "chat_history") {
      inHistory = new Set(update.lines.map((message) => message.key));
      feed.clear();
      feed.add(...update.lines.map((message) => messageElement(message, session)));
    } else if (update.type === "reaction") {
      // A seated player's reaction shows at the seat.
      if (!session.view?.scene.seats.some(({ player }) => player === update.player)) feed.add(messageElement(update, session));
    } else if (["chat", "notice"].includes(update.type) && !inHistory.has(update.key)) {
      feed.add(messageElement(update, session));
      panel.noteUnreadMessage();
    }
  });

  /** @type {(type: string, fields: Record<string, string>) => Promise<boolean>} */
  async function send(type, fields) {
    const reply = await session.connection.send(type, fields);
    setText(problem, reply.message ?? "");
    return reply.ok;
  }

  // Listen for submit and not keydown: with a Korean input method, one press of Enter fires keydown twice.
  find("#chat-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    field.focus();
    if (text && !(await send("chat", { text }))) field.value = `${text} ${field.value}`.trim();
  });

  session.connection.helloReceived.listen((hello) => {
    const buttonFor = (/** @type {string} */ emoji) => {
      const button = element("button", { type: "button" }, emoji);
      button.addEventListener("click", async () => {
        if ((await send("react", { emoji })) && session.view?.focus) panel.closeIfCoveringFelt();
        else if (quickReactions.contains(button)) session.warned.emit(problem.textContent ?? "");
      });
      return button;
    };
    reactions.replaceChildren(...hello.reactions.map(buttonFor));
    quickReactions.replaceChildren(...QUICK_REACTIONS.map(buttonFor));
  });

  field.addEventListener("input", () => setText(problem, ""));

  session.changed.listen((view) => {
    const { scene, player } = view;
    // Hide a muted player's earlier messages too, since those are probably why they were muted.
    for (const message of document.querySelectorAll(".chat__message[data-player]"))
      message.toggleAttribute("hidden", scene.muted.includes(message.getAttribute("data-player") ?? ""));
    let silenced = scene.muted.includes(player) ? gettext("The host has muted you.") : "";
    if (isBarred(view)) silenced = gettext("The host has barred you.");
    if (scene.closed) silenced = gettext("This table is closed.");
    find("#chat-controls", HTMLFieldSetElement).disabled = silenced !== "";
    quickReactions.hidden = silenced !== "" || !view.focus || scene.seats.every((seat) => seat.bot || seat.player === player);
    field.placeholder = silenced || gettext("Say something");
  });
}
