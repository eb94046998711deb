/** A table's chat, with its reactions. */

import { element, find } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { isBarred } from "../seat-rules.js";
import { ChatBox } from "./chat-box.js";

/** @import { Session } from "../session.js" */
/** @import { Panel } from "./panel.js" */

// Those that have a button on the felt. The chat panel has them all.
const QUICK_REACTIONS = ["👏", "😂", "😭", "🔥"];

/** @type {(session: Session, panel: Panel) => ChatBox} */
export function setUpChat(session, panel) {
  const chat = new ChatBox(session.connection);
  const quickReactions = find("#quick-reactions", HTMLElement);
  let lastReactionFailed = false;

  chat.messageArrived.listen(() => panel.noteUnreadMessage());
  chat.failedOutOfSight.listen((problem) => session.warned.emit(`${gettext("Your chat message may not have arrived.")} ${problem}`));
  session.connection.chatReceived.listen((update) => {
    // A seated player's reaction shows at the seat.
    if (update.type === "reaction" && !session.view?.scene.seats.some(({ player }) => player === update.player)) chat.add(update);
  });

  session.connection.helloReceived.listen((hello) => {
    const buttonFor = (/** @type {string} */ emoji) => {
      const button = element("button", { type: "button" }, emoji);
      button.addEventListener("click", async () => {
        const refusal = await chat.send("react", { emoji });
        lastReactionFailed = Boolean(refusal);
        session.redraw();
        if (!refusal && session.view?.focus) panel.closeIfCoveringFelt();
        else if (refusal && quickReactions.contains(button)) session.warned.emit(refusal, () => lastReactionFailed);
      });
      return button;
    };
    find("#reactions", HTMLElement).replaceChildren(...hello.reactions.map(buttonFor));
    quickReactions.replaceChildren(...QUICK_REACTIONS.map(buttonFor));
  });

  session.changed.listen((view) => {
    const { scene, player } = view;
    let silenced = scene.muted.includes(player) ? gettext("You are muted.") : "";
    if (isBarred(view)) silenced = gettext("You are barred.");
    if (scene.closed) silenced = gettext("This table is closed.");
    chat.update({ speakers: [...scene.standings.players, ...scene.guests], muted: scene.muted, silenced });
    quickReactions.hidden = silenced !== "" || !view.focus || scene.seats.every((seat) => seat.bot || seat.player === player);
    find("#felt", HTMLElement).classList.toggle("felt--reactions", !quickReactions.hidden);
  });
  return chat;
}
