/** The reader's own tournaments, each a link like those to their tables. */

import { element, svgElement } from "../common/dom.js";
import { gettext, interpolate, language, ngettext } from "../common/i18n.js";
import { tournamentTitle } from "../tournament/titles.js";

/** @typedef {{code: string, name: string, owner_name: string, phase: string, entrant_count: number, active_at: string}} Summary */

const CUP = "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.3 4.8M17 6h3c0 3-1 4.5-3.3 4.8M12 14v6m-4 0h8";

/** @param {Summary} tournament */
export function tournamentItem({ code, name, owner_name, phase, entrant_count: count, active_at }) {
  const isOver = phase === "finished";
  const state = phase === "gathering" ? gettext("Gathering") : gettext("Being played");
  const title = element("strong", {}, tournamentTitle(name, owner_name));
  const facts = [
    interpolate(ngettext("%(count)s player", "%(count)s players", count), { count }),
    isOver && new Date(active_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const link = element(
    "a",
    { class: "table-link", href: `/tournaments/${code}/` },
    svgElement("svg", { class: "icon table-link__cup", viewBox: "0 0 24 24", "aria-hidden": "true" }, svgElement("path", { d: CUP })),
    element(
      "span",
      {},
      element("span", { class: "table-link__title" }, title, element("span", { class: "badge" }, isOver ? gettext("Finished") : state)),
      element("span", { class: "table-link__facts" }, ...facts.map((fact) => fact && element("span", {}, fact))),
    ),
    element("span", { class: "table-link__action" }, isOver ? gettext("Podium") : gettext("Return")),
  );
  return element("li", {}, link);
}
