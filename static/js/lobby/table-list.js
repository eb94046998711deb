/** A list of tables, each a link that shows its seats, stakes and rules. */

import { element } from "../common/dom.js";
import { formatChips, gettext, interpolate, language, ngettext } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { tableTitle } from "../common/table-title.js";

/**
 * @typedef {object} Summary A table as the lobby socket describes it.
 * @property {string} code
 * @property {string} name
 * @property {string} owner_name
 * @property {boolean} [closed] This and `active_at` are given only for the reader's own tables.
 * @property {string} [active_at]
 * @property {number} seats_taken
 * @property {number} bots those that would give their seats to people
 * @property {boolean} locked
 * @property {boolean} practice
 * @property {string | null} preset
 * @property {{seats: number, min_bet: number, max_bet: number, decks: number, blackjack_pays: string}} rules
 */

const SHIFTED_MS = 1_500;

export class TableList {
  #list;
  #own;
  #timer = 0;
  /** @type {Map<string, {link: HTMLAnchorElement, drawn: string}>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} list
   * @param {{own: boolean}} kind Whether the reader has been at these tables.
   */
  constructor(list, { own }) {
    this.#list = list;
    this.#own = own;
  }

  /**
   * Tables keep their places and their links, so that none moves from under a finger or drops the focus.
   * @param {Summary[]} tables
   */
  show(tables) {
    const codes = new Set(tables.map((table) => table.code));
    for (const [code, { link }] of this.#rows) {
      if (codes.has(code)) continue;
      link.parentElement?.remove();
      this.#rows.delete(code);
      this.#ignoreTapsBriefly();
    }
    for (const table of tables) {
      const row = this.#rows.get(table.code) ?? this.#add(table.code);
      const drawn = JSON.stringify(table);
      if (drawn !== row.drawn) row.link.replaceChildren(...describe(table, this.#own));
      row.drawn = drawn;
    }
  }

  /** The rows below one that has gone move up, and so may come under a finger that was on its way. */
  #ignoreTapsBriefly() {
    this.#list.classList.add("table-list--shifted");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#list.classList.remove("table-list--shifted"), SHIFTED_MS);
  }

  /** @param {string} code */
  #add(code) {
    const row = { link: element("a", { class: "table-link", href: `/t/${code}/` }), drawn: "" };
    this.#list.append(element("li", {}, row.link));
    this.#rows.set(code, row);
    return row;
  }
}

/**
 * @param {Summary} table
 * @param {boolean} own
 */
function describe(table, own) {
  const full = table.seats_taken - table.bots >= table.rules.seats;
  const badges = table.closed
    ? [gettext("Finished")]
    : [table.locked && gettext("Locked"), full && gettext("Full"), table.practice && gettext("Practice")];
  const title = element(
    "span",
    { class: "table-link__title" },
    element("strong", {}, tableTitle(table.name, table.owner_name)),
    ...badges.map((badge) => badge && element("span", { class: "badge" }, badge)),
  );
  const details = element("span", { class: "table-link__facts" });
  details.append(...facts(table).map((fact) => element("span", {}, fact)));
  const invitation = table.locked || full ? gettext("Watch") : gettext("Join");
  const wayBack = table.closed ? gettext("Podium") : gettext("Return");
  const action = element("span", { class: "table-link__action" }, own ? wayBack : invitation);
  return [seatArc(table), element("span", {}, title, details), action];
}

/** @param {Summary} table */
function facts({ seats_taken, bots, preset, rules, closed, active_at }) {
  if (closed && active_at) return [new Date(active_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })];
  const [low, high] = [rules.min_bet, rules.max_bet].map(formatChips);
  return [
    interpolate(gettext("%(taken)s of %(seats)s seated"), { taken: seats_taken - bots, seats: rules.seats }),
    ...(bots ? [interpolate(ngettext("%(count)s bot", "%(count)s bots", bots), { count: bots })] : []),
    interpolate(gettext("Bets %(range)s"), { range: low === high ? low : `${low}–${high}` }),
    preset
      ? interpolate(gettext("%(preset)s rules"), { preset: LABELS.presets[preset] })
      : interpolate(
          ngettext("Custom rules: %(decks)s deck, %(odds)s", "Custom rules: %(decks)s decks, %(odds)s", rules.decks),
          { decks: rules.decks, odds: rules.blackjack_pays },
        ),
  ];
}

/** @param {Summary} table */
function seatArc({ seats_taken: taken, rules }) {
  const seats = Array.from({ length: rules.seats }, (_, seat) => element("i", { class: seat < taken && "taken" }));
  const arc = element("span", { class: "seat-arc", "aria-hidden": "true" }, ...seats);
  arc.style.setProperty("--seats", String(rules.seats));
  return arc;
}
