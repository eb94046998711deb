/** Each table of the stage with its players in order or, in the break, who goes to which final. */

import { element, find, nameElement } from "../common/dom.js";
import { faceElement } from "../common/faces.js";
import { formatChips, gettext, interpolate } from "../common/i18n.js";
import { tableAwaiting } from "./feed.js";
import { ordinal, roundText, stageTableTitle } from "./titles.js";

/** @import { View } from "./feed.js" */
/** @import { Entrant, StageTable, Tournament } from "./protocol.js" */

/** @param {Tournament} tournament */
export function isInBreak({ phase, tables }) {
  return phase === "heats" && tables.every(({ finished }) => finished);
}

/** @type {(first: number, count: number) => string} */
function placesText(first, count) {
  return interpolate(gettext("For places %(first)s to %(last)s"), { first, last: first + count - 1 });
}

/** @type {(entrant: Entrant, view: View, ...parts: (HTMLElement | false)[]) => HTMLElement} */
function row(entrant, { own }, before, ...after) {
  const bot = entrant.bot && element("span", { class: "tag tag--bot" }, gettext("Bot"));
  return element("li", { class: entrant === own && "is-own" }, before, faceElement(entrant.face), nameElement(entrant.name), bot, ...after);
}

/** @type {(title: string, note: string, rows: HTMLElement[], link?: HTMLElement | false) => HTMLElement} */
function card(title, note, rows, link) {
  const isOwn = rows.some((each) => each.matches(".is-own"));
  const header = element("header", {}, element("h2", {}, title), element("p", {}, note), link);
  return element("div", { class: `stage-table ${isOwn ? "stage-table--own" : ""}` }, header, element("ol", { class: "plain-list" }, ...rows));
}

/** @type {(table: StageTable, view: View, canWatch: boolean) => HTMLElement} */
function tableCard(table, view, canWatch) {
  const { entrants, tables, rounds } = view.tournament;
  const seated = entrants.filter((each) => each.table === table.code).sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
  const earlier = tables.filter(({ stage, number }) => stage === "finals" && number < table.number).map(({ code }) => code);
  const placesAbove = entrants.filter((each) => earlier.includes(each.table ?? "")).length;
  const goingThrough = seated.filter(({ final }) => final === 1 && table.played > 0 && view.running);
  const rows = seated.map((entrant) =>
    row(
      entrant,
      view,
      view.running && element("b", {}, String(placesAbove + (entrant.rank ?? 0))),
      // Everyone above the line is told so by a screen reader, and the last of them carries its label.
      goingThrough.includes(entrant) &&
        element("span", { class: entrant === goingThrough.at(-1) ? "stage-table__line" : "visually-hidden" }, gettext("To the final")),
      entrant.out && element("span", { class: "tag" }, gettext("Out")),
      element("span", { class: "number" }, element("span", { class: "visually-hidden" }, `${gettext("Stack")} `), formatChips(entrant.stack)),
    ),
  );
  rows.find((each) => each.querySelector(".stage-table__line"))?.classList.add("stage-table__last-through");
  const title = stageTableTitle(table);
  const label = interpolate(gettext("Watch %(table)s"), { table: title });
  const link = canWatch && element("a", { class: "button button--small", href: `/t/${table.code}/`, "aria-label": label }, gettext("Watch"));
  const progress = table.finished ? gettext("Finished") : roundText(table.played, rounds);
  return card(title, view.running ? progress : "", rows, link);
}

/** @param {View} view The player's own final comes first, since a phone shows one at a time. */
function finalsCards(view) {
  const { entrants, tables } = view.tournament;
  const numbers = [...new Set([view.own?.final ?? [], entrants.flatMap(({ final }) => final ?? []).sort()].flat())];
  return numbers.map((number) => {
    const lineup = entrants.filter(({ final }) => final === number);
    lineup.sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0) || other.stack - one.stack);
    const first = 1 + entrants.filter(({ final }) => final !== null && final < number).length;
    const rows = lineup.map((entrant) => {
      const heat = tables.find(({ code }) => code === entrant.table);
      const result = heat && `${stageTableTitle(heat)} · ${ordinal(entrant.rank ?? 0)}`;
      return row(entrant, view, false, element("span", { class: "number figure-label" }, result));
    });
    return card(stageTableTitle({ stage: "finals", number }), placesText(first, lineup.length), rows);
  });
}

/**
 * Cards that have not changed are left in place, so that a Watch link keeps the focus and takes a tap.
 * @param {View} view
 * @param {{here?: string, withLinks?: boolean}} [options] `here` is the table on this page, which comes first
 */
export function drawStandings(view, { here, withLinks = true } = {}) {
  const root = find("#stage-tables", HTMLElement);
  const { tables, phase } = view.tournament;
  const mayWatch = withLinks && view.running && !tableAwaiting(view);
  const cards = isInBreak(view.tournament)
    ? finalsCards(view)
    : [...(phase === "finished" ? [] : tables)]
        .sort((one, other) => Number(other.code === here) - Number(one.code === here))
        .map((table) => tableCard(table, view, mayWatch && !table.finished && table.code !== here));
  root.classList.toggle("stage-tables--few", cards.length <= 3);
  root.classList.toggle("stage-tables--many", cards.length >= 5);
  const before = [...root.children];
  if (before.length !== cards.length) return root.replaceChildren(...cards);
  cards.forEach((fresh, index) => {
    const [oldLink, newLink] = [before[index], fresh].map((each) => each.querySelector("a"));
    if (!oldLink || !oldLink.isEqualNode(newLink)) return before[index].replaceWith(fresh);
    for (const part of ["header p", "ol"]) before[index].querySelector(part)?.replaceWith(find(part, HTMLElement, fresh));
  });
}
