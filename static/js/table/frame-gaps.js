/** Finds the gaps in a table's frames: the line was down, or the tab was reloaded or on another page. */

import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { Signal } from "./signal.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame, Rules } from "./protocol.js" */
/** @typedef {{frame: Frame, rules: Rules}} Known */

const READING_MS = 5_000;
const TABLES_KEPT = 3;

/** @returns {{code: string, last: Known}[]} The tables that this tab has left, the latest first. */
const keptTables = () => keptInTab("tables") ?? [];

/** @type {(code: string, last: Known | null) => void} */
function keepTable(code, last) {
  const others = keptTables().filter((kept) => kept.code !== code);
  keepInTab("tables", (last ? [{ code, last }, ...others] : others).slice(0, TABLES_KEPT));
}

export class FrameGaps {
  /** @type {Signal<[before: Known, after: Known]>} */
  found = new Signal();
  /** @type {Known | null} The table as this tab last saw it before the page was loaded. */
  beforeLoad;
  #newsIsReadAt = 0;

  /**
   * @param {string} code
   * @param {Connection<Frame>} connection
   */
  constructor(code, connection) {
    this.beforeLoad = keptTables().find((kept) => kept.code === code)?.last ?? null;
    keepTable(code, null);

    /** @type {Rules | null} */
    let rules = null;
    let last = this.beforeLoad;
    let player = "";
    connection.helloReceived.listen((hello) => ({ rules, player } = hello));
    connection.frameReceived.listen((frame, follows) => {
      const before = last;
      // The events of a page's first frame are never shown, so their news has to come from the comparison.
      last = rules && { frame: before === this.beforeLoad ? { ...frame, events: [] } : frame, rules };
      if (follows || !before || !last) return;
      if (before.frame.seats.some((seat) => seat.player === player)) this.#newsIsReadAt = performance.now() + READING_MS;
      this.found.emit(before, last);
    });
    // A phone may discard a hidden tab without any further event.
    document.addEventListener("visibilitychange", () => keepTable(code, document.hidden ? last : null));
    window.addEventListener("pagehide", () => keepTable(code, last));
  }

  /** A page that moves on by itself waits for this, so that someone who had a seat can read what they missed. */
  async whenNewsIsRead() {
    await null; // The caller may have heard of the newest frame before this class has.
    const leftMs = this.#newsIsReadAt - performance.now();
    if (leftMs > 0) await new Promise((resolve) => setTimeout(resolve, leftMs));
  }
}

/** @type {(before: Known, after: Known) => [string, Rules[keyof Rules]][]} */
export function differentRules(before, after) {
  const old = new Map(Object.entries(before.rules));
  return Object.entries(after.rules).filter(([option, value]) => old.get(option) !== value);
}
