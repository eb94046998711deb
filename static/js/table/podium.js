/** A closed table: the podium, the other places and the evening's awards. */

import { element, find, nameElement, setText } from "../common/dom.js";
import { faceElement } from "../common/faces.js";
import { formatNet, gettext, interpolate, listNames, ngettext } from "../common/i18n.js";
import { throwConfetti } from "./effects.js";
import { placeOf } from "./places.js";
import { isBarred } from "./seat-rules.js";

/** @import { Award, Standing } from "./protocol.js" */
/** @import { Session } from "./session.js" */

const STEPS = 3;

/** @type {(award: Award) => [title: string, detail: string] | undefined} */
function awardWords({ kind, value }) {
  const count = (/** @type {string} */ template) => interpolate(template, { count: value });
  /** @type {Record<string, [string, string]>} */
  const words = {
    biggest_win: [gettext("Biggest win"), formatNet(value)],
    longest_streak: [gettext("Hot streak"), count(gettext("%(count)s in a row"))],
    most_blackjacks: [gettext("Born lucky"), count(ngettext("%(count)s blackjack", "%(count)s blackjacks", value))],
    most_charlies: [gettext("Card collector"), count(ngettext("%(count)s Charlie", "%(count)s Charlies", value))],
    most_busts: [gettext("Fearless"), count(gettext("%(count)s busts"))],
  };
  return words[kind];
}

/** @type {(standing: Standing, players: Standing[], viewer: string) => HTMLElement} */
function placeElement({ player, name, face, net }, players, viewer) {
  const place = placeOf(net, players);
  return element(
    "li",
    { class: player === viewer && "is-own", "data-place": place },
    element("b", {}, `#${place}`),
    faceElement(face),
    nameElement(name),
    element("span", { class: "number", "data-sign": Math.sign(net) }, formatNet(net)),
  );
}

/** @param {Award} award */
function awardElement(award) {
  const [title, detail] = awardWords(award) ?? [];
  if (!title) return [];
  const winner = element("p", {}, nameElement(award.name), " ", element("span", {}, detail));
  return element("li", {}, faceElement(award.face), element("strong", {}, title), winner);
}

/** @param {Session} session */
export function setUpPodium(session) {
  const root = find("#farewell", HTMLElement);
  let drawn = "";
  session.changed.listen((view) => {
    const { scene, player } = view;
    root.hidden = !scene.closed || scene.tournament !== null;
    find("#felt", HTMLElement).classList.toggle("felt--farewell", !root.hidden);
    const wanted = scene.closed ? JSON.stringify([scene.standings, scene.awards]) : "";
    if (wanted === drawn) return;
    drawn = wanted;
    const { players } = scene.standings;
    const canFound = !isBarred(view) && players.some((each) => each.player === player) && players.filter(({ bot }) => !bot).length > 1;
    root.querySelector("#club-offer:not([data-own])")?.toggleAttribute("hidden", !canFound);
    const winners = players.filter(({ net }) => placeOf(net, players) === 1);
    const hasWinner = winners.length > 0 && winners.length < players.length && winners.length <= STEPS;
    const title = ngettext("%(names)s wins the night", "%(names)s share the night", winners.length);
    setText(find("h2", HTMLElement, root), hasWinner ? interpolate(title, { names: listNames(winners) }) : gettext("Thanks for playing"));
    const places = players.map((standing) => placeElement(standing, players, player));
    find("#podium", HTMLElement).replaceChildren(...places.slice(0, STEPS));
    find("#other-places", HTMLElement).replaceChildren(...places.slice(STEPS));
    find("#awards", HTMLElement).replaceChildren(...scene.awards.flatMap(awardElement));
  });
  session.eventShown.listen((event, _, paced) => {
    const winner = root.querySelector("#podium .face");
    if (event.type === "closed" && paced && winner && !root.hidden) throwConfetti(winner, "large");
  });
}
