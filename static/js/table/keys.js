/** Playing by keyboard. A key clicks the visible button, so it is ignored whenever a tap would be. */

import { preferences } from "../common/preferences.js";

/** @import { Dock } from "./dock/dock.js" */

const HIT = '[data-action="hit"], [data-early="hit"]';
const STAND = '[data-action="stand"], [data-early="stand"]';
/** @type {Record<string, string>} */
const BUTTONS = {
  h: HIT,
  y: `${HIT}, [data-action="insure"]`,
  s: STAND,
  n: `${STAND}, [data-action="decline"]`,
  d: '[data-action="double"]',
  p: '[data-action="split"]',
  r: '[data-action="surrender"]',
  "?": "#hint",
};

/**
 * The Latin letter of a key. With a Korean layout `key` is a Korean letter, so the physical key is used instead.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

/** @param {Dock} dock */
export function setUpKeys(dock) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
    // A held key would otherwise answer each new question as it comes.
    if (event.repeat) {
      if (event.key === "Enter" && target.closest("#dock")) event.preventDefault();
      return;
    }
    if (!preferences.keys) return;

    const betting = document.querySelector('#dock[data-mode="bet"]') !== null;
    if (betting && /^\d$/.test(event.key)) dock.bet.startTyping();
    if (betting && event.key === "Enter" && !target.closest("button, a")) {
      event.preventDefault();
      dock.bet.confirm();
    }
    const selector = BUTTONS[letterOf(event)];
    const button =
      selector && [...document.querySelectorAll(selector)].find((found) => !found.closest("[hidden]"));
    if (button instanceof HTMLElement) {
      event.preventDefault();
      button.click();
    }
  });
}
