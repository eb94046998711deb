/** The side panel and its tabs. On a phone it covers the felt, so it closes when the player's turn comes. */

import { find, hasMouse, setText } from "../../common/dom.js";
import { preferences, remember } from "../../common/preferences.js";
import { layout } from "../layout.js";
import { Signal } from "../signal.js";

/** @import { Session } from "../session.js" */

const MOST_UNREAD = 9;

export class Panel {
  /** @type {Signal<[HTMLElement]>} The player did not ask for this, and may be reaching for something in the panel. */
  aboutToClose = new Signal();
  #root = find("#panel", HTMLElement);
  #toggle = find("#panel-toggle", HTMLButtonElement);
  #badge = find("#unread", HTMLElement);
  #tabs = [...find('[role="tablist"]', HTMLElement).querySelectorAll("button")];
  #unread = 0;

  /** @param {Session} session */
  constructor(session) {
    const restore = () => this.#setOpen(preferences.panel && layout.hasRoomForPanel);
    restore();
    layout.changed.listen(restore);
    this.#toggle.addEventListener("click", () => {
      this.#setOpen(Boolean(this.#root.hidden));
      if (layout.hasRoomForPanel) remember({ panel: !this.#root.hidden });
      if (!this.#root.hidden) find('[aria-selected="true"]', HTMLElement, this.#root).focus();
    });
    const backToPlay = () => {
      this.closeIfCoveringFelt();
      find("#dock", HTMLElement).focus();
    };
    find("#panel-close", HTMLElement).addEventListener("click", backToPlay);
    this.#root.addEventListener("keydown", (event) => event.key === "Escape" && backToPlay());
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.#select(tab));
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
        if (step) this.#select(this.#tabs[(index + step + this.#tabs.length) % this.#tabs.length]);
      });
    });

    let asked = false;
    session.changed.listen(({ focus }) => {
      // With a real keyboard, someone whose cursor is in the field may be about to type.
      const field = document.activeElement;
      const typing = field instanceof HTMLInputElement && (field.value !== "" || hasMouse());
      if (focus?.prompt && !asked && !typing && layout.name !== "wide" && !this.#root.hidden) {
        this.aboutToClose.emit(this.#root);
        this.#setOpen(false);
      }
      asked = Boolean(focus?.prompt);
    });
  }

  /** @param {string} name */
  show(name) {
    this.#setOpen(true);
    this.#select(find(`#${name}-tab`, HTMLButtonElement));
  }

  closeIfCoveringFelt() {
    if (layout.name !== "wide") this.#setOpen(false);
  }

  noteUnreadMessage() {
    this.#unread += 1;
    this.#drawUnread();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#root.hidden = !open;
    find(".stage", HTMLElement).classList.toggle("stage--panel-open", open);
    this.#toggle.setAttribute("aria-expanded", String(open));
    this.#drawUnread();
  }

  /** @param {HTMLButtonElement} chosen */
  #select(chosen) {
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      find(`#${tab.getAttribute("aria-controls")}`, HTMLElement).hidden = tab !== chosen;
    }
    chosen.focus();
    this.#drawUnread();
  }

  #drawUnread() {
    if (!find("#chat", HTMLElement).closest("[hidden]")) this.#unread = 0;
    this.#badge.hidden = !this.#unread;
    setText(this.#badge, this.#unread > MOST_UNREAD ? `${MOST_UNREAD}+` : String(this.#unread));
  }
}
