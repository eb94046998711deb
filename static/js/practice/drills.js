/** Quick drills of the strategy chart, and the chart with the misses marked on it. */

import { element, find, setText } from "../common/dom.js";
import { gettext, interpolate, ngettext } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { anyOf, shuffled } from "./chance.js";
import { setUpOwnTable } from "./frame.js";
import { Misses } from "./misses.js";
import { Question } from "./question.js";

/** @typedef {[chart: string, row: string, up: number, cards: number[], best: string, actions: string[]]} Hand */

const UP_CARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];
const RIGHT_SHOWN_MS = 450;
// A row with one answer all along, such as a hard 19, is asked about this much less often.
const PLAIN_ROW_ODDS = 5;
const HOTTEST = 3;

/** @type {{game: string, hands: Hand[]}} */
const { game, hands } = JSON.parse(find("#drills", HTMLScriptElement).text);
const misses = new Misses(game);
const kind = find("#kind", HTMLSelectElement);
/** @type {(chart: string, row: string, up: number) => string} */
const cellName = (chart, row, up) => `${chart} ${row} ${up}`;
/** @param {Hand} hand */
const cellOf = ([chart, row, up]) => cellName(chart, row, up);
const cells = [...new Map(hands.map((hand) => [cellOf(hand), hand])).values()];
const weighted = cells.flatMap((hand) => {
  const answers = new Set(cells.filter(([chart, row]) => chart === hand[0] && row === hand[1]).map((other) => other[4]));
  return Array(answers.size > 1 ? PLAIN_ROW_ODDS : 1).fill(cellOf(hand));
});

let current = { hand: hands[0], cards: [""] };
let [asked, right, advancing] = [0, 0, 0];
const question = new Question(hands.flatMap((hand) => hand[5]), answer, () => askNext());

/** @param {Hand} hand */
function handName([chart, row]) {
  if (chart === "pairs") return `${row},${row}`;
  return interpolate(chart === "soft" ? gettext("soft %(total)s") : gettext("hard %(total)s"), { total: row });
}

/** @param {Hand} hand The player's two cards, and then the dealer's. */
function cardsFor([, , up, values]) {
  const suits = shuffled([..."SHDC"]);
  const [ownTen, dealersTen] = [anyOf([..."TJQK"]), anyOf([..."TJQK"])];
  return [...shuffled(values), up].map((value, index) => ("A23456789"[value - 1] ?? (index < 2 ? ownTen : dealersTen)) + suits[index]);
}

function askNext(verdict = "") {
  clearTimeout(advancing);
  const isWanted = (/** @type {string} */ cell) => cell.startsWith(kind.value) && cell !== cellOf(current.hand);
  const cell = misses.due.find(isWanted) ?? anyOf(weighted.filter(isWanted));
  const hand = anyOf(hands.filter((each) => cellOf(each) === cell));
  current = { hand, cards: cardsFor(hand) };
  question.ask({ hand: current.cards.slice(0, 2), up: current.cards[2], name: handName(hand), actions: hand[5] }, verdict);
}

/** @param {string} action */
async function answer(action) {
  const answered = current;
  const best = answered.hand[4];
  [asked, right] = [asked + 1, right + Number(action === best)];
  misses.note(cellOf(answered.hand), action === best);
  question.mark(action, best);
  drawProgress();
  if (action === best) {
    question.say(gettext("Right."));
    advancing = window.setTimeout(askNext, RIGHT_SHOWN_MS);
    return;
  }
  const correction = interpolate(gettext("You chose %(action)s; %(best)s was best."), { action: LABELS.actions[action], best: LABELS.actions[best] });
  question.say(correction);
  question.awaitNext();
  // The correction stands by itself if the reason cannot be had.
  const query = new URLSearchParams(answered.cards.map((card) => ["cards", card]));
  const { why } = await fetch(`why/?${query}`).then((response) => response.json()).catch(() => ({}));
  if (why && current === answered) question.say(`${correction} ${why}`);
}

function drawProgress() {
  const count = misses.unlearned.length;
  const score = asked && interpolate(gettext("%(right)s of %(asked)s right"), { right, asked });
  const left = count && interpolate(ngettext("%(count)s to learn", "%(count)s to learn", count), { count });
  setText(find("#score", HTMLElement), [score, left].filter(Boolean).join(" · "));
  for (const row of document.querySelectorAll("[data-chart] tbody tr")) {
    const [chart, [label]] = [row.closest("table")?.dataset.chart ?? "", find("th", HTMLElement, row).innerText.split(",")];
    row.querySelectorAll("td").forEach((cell, column) => drawHeat(cell, cellName(chart, label, UP_CARDS[column])));
  }
  const charts = find(".charts", HTMLElement);
  charts.classList.toggle("charts--missed", charts.querySelector(".mark--missed") !== null);
}

/** @type {(cell: HTMLElement, name: string) => void} */
function drawHeat(cell, name) {
  const miss = misses.of(name);
  cell.classList.toggle("mark--missed", Boolean(miss));
  cell.classList.toggle("mark--learned", Boolean(miss?.isLearned));
  cell.querySelector("[data-misses]")?.remove();
  if (!miss) return;
  cell.style.setProperty("--misses", String(Math.min(miss.misses, HOTTEST)));
  const spoken = interpolate(ngettext("missed %(count)s time", "missed %(count)s times", miss.misses), { count: miss.misses });
  cell.append(element("span", { class: "visually-hidden", "data-misses": true }, `, ${spoken}`));
}

kind.addEventListener("change", () => askNext());
find("#print", HTMLElement).addEventListener("click", () => print());
find("#forget", HTMLElement).addEventListener("click", () => {
  if (!confirm(gettext("Forget every miss under these rules?"))) return;
  misses.forget();
  drawProgress();
});
setUpOwnTable();
drawProgress();
askNext();
