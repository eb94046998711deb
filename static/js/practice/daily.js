/** The daily ten. The server keeps the attempt, and gives each answer only once it has been tried. */

import { ask, post } from "../common/api.js";
import { cardText } from "../common/cards.js";
import { copyField, element, find, nameElement, setText } from "../common/dom.js";
import { formatChips, gettext, interpolate, language } from "../common/i18n.js";
import { LABELS } from "../common/labels.js";
import { NEXT_LETTER_MS, SLOW_ANSWER_MS } from "../common/pauses.js";
import { keepInTab, keptInTab } from "../common/tab-storage.js";
import { raiseShield, shieldWhatMoves } from "../common/tap-shield.js";
import { Question } from "./question.js";

/** @typedef {{grades: string[], given_up: number}} Score */
/** @typedef {{action: string, best: string, cost: number, why: string}} Answer */
/** @typedef {{name: string, members: (Score & {name: string})[]}} Club */
/**
 * @typedef {Score & {
 *   hands: {cards: string[], total: number, soft: boolean, up: string, actions: string[]}[],
 *   answers: Answer[], streak: number, clubs: Club[],
 * }} State
 */

/** @type {Record<string, string>} */
const SQUARES = { best: "🟩", slip: "🟨", mistake: "🟧", blunder: "🟥" };
const CLOCK_CHECK_MS = 30_000;
const UNFINISHED_DAY = "daily-day";

/** The date on this device, such as "2026-12-25". */
function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {string} A reload after midnight goes on with the attempt that this tab had begun. */
const day = keptInTab(UNFINISHED_DAY) ?? localDate();
const wasOpenedLate = day !== localDate();
const shownDate = new Intl.DateTimeFormat(language, { dateStyle: "medium" }).format(new Date(`${day}T12:00`));
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const gridOf = (/** @type {Score} */ { grades }) => grades.map((grade) => SQUARES[grade]).join("");
const rightIn = (/** @type {Score} */ { grades }) => `${grades.filter((grade) => grade === "best").length}/${grades.length}`;
/** @type {State} */
let state;
let isDayRefused = false;
// There is one try at each hand, so a key waits as it does at a table. The drills put speed first.
const question = new Question(Object.keys(LABELS.actions), answer, goOn, NEXT_LETTER_MS);

/** @param {Answer} given */
function verdictText({ action, best, cost, why }) {
  const moves = { action: LABELS.actions[action], best: LABELS.actions[best], cost: formatChips(cost) };
  return `${cost ? interpolate(gettext("You chose %(action)s; %(best)s was best, by %(cost)s chips."), moves) : gettext("Right.")} ${why}`;
}

/** @param {number} current */
function drawMarks(current) {
  const marks = state.hands.map((_, index) => element("li", { "data-grade": state.grades[index], "aria-current": index === current && "step" }));
  part("marks").replaceChildren(...marks);
  setText(part("progress"), interpolate(gettext("Hand %(number)s of %(count)s"), { number: current + 1, count: state.hands.length }));
}

/** The result's buttons come to lie where Next was. */
function goOn() {
  if (state.answers.length === state.hands.length) raiseShield(part("next").getBoundingClientRect());
  showNext();
}

/** @param {string} [problem] It is shown under the moves, where it does not push them from under a finger. */
function showNext(problem) {
  const next = state.hands[state.answers.length];
  [part("playing").hidden, part("finished").hidden] = [!next, Boolean(next)];
  if (!next) return showResult();
  drawMarks(state.answers.length);
  const name = next.soft ? interpolate(gettext("soft %(total)s"), { total: next.total }) : String(next.total);
  question.ask({ hand: next.cards, up: next.up, name, actions: next.actions }, problem);
}

/** @param {string} action */
async function answer(action) {
  const index = state.answers.length;
  const sending = interpolate(gettext("Sending “%(command)s”…"), { command: LABELS.actions[action] });
  const slow = window.setTimeout(() => question.say(sending), SLOW_ANSWER_MS);
  /** @type {State | {message: string, reason?: string}} */
  const fresh = await post(`/api/daily/${day}/answers/`, { number: index + 1, action });
  clearTimeout(slow);
  isDayRefused = "message" in fresh && fresh.reason === "not_allowed";
  if (isDayRefused) followTheDay();
  // The server has another attempt than this page, since the browser was signed out or became another player.
  if ("message" in fresh && fresh.reason === "bad_message") return open(gettext("This browser is now another player. This is that player’s attempt."));
  if ("message" in fresh) return showNext(fresh.message);
  state = fresh;
  noteProgress();
  drawMarks(index);
  const counted = state.answers[index];
  question.mark(counted.action, counted.best);
  const earlier = counted.action === action ? "" : `${gettext("Your earlier answer had already counted.")} `;
  question.say(earlier + verdictText(counted));
  question.awaitNext();
}

function noteProgress() {
  keepInTab(UNFINISHED_DAY, state.answers.length > 0 && state.answers.length < state.hands.length ? day : null);
}

/** @param {Club} club */
function clubElement({ name, members }) {
  const headings = [gettext("Member"), gettext("Answers"), gettext("Given up")];
  const head = element("tr", {}, ...headings.map((text, index) => element("th", { scope: "col", class: index === 2 && "number" }, text)));
  const rows = members.map((member) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, nameElement(member.name)),
      element("td", {}, element("span", { role: "img", "aria-label": rightIn(member) }, gridOf(member))),
      element("td", { class: "number" }, formatChips(member.given_up)),
    ),
  );
  const table = element("table", { class: "data-table" }, element("thead", {}, head), element("tbody", {}, ...rows));
  return element("section", { class: "panel stack" }, element("h2", {}, nameElement(name)), table);
}

function showResult() {
  setText(part("result"), state.given_up ? gettext("Today’s result") : gettext("A perfect ten!"));
  setText(part("grid"), gridOf(state));
  setText(part("right"), rightIn(state));
  setText(part("given-up"), formatChips(state.given_up));
  setText(part("streak"), String(state.streak));
  part("clubs").replaceChildren(...state.clubs.map(clubElement));
  const lines = state.hands.map(({ cards, up }, index) => {
    const hand = interpolate(gettext("%(cards)s against %(up)s"), { cards: cards.map(cardText).join(" "), up: cardText(up) });
    return element("li", {}, `${SQUARES[state.grades[index]]} `, element("strong", {}, hand), element("p", {}, verdictText(state.answers[index])));
  });
  part("review").replaceChildren(...lines);
  part("result").focus();
}

/** @param {string} [notice] */
async function open(notice) {
  const slow = window.setTimeout(() => setText(part("waiting"), gettext("Waiting for an answer…")), SLOW_ANSWER_MS);
  /** @type {State | {message: string, reason?: string}} */
  const found = await ask(`/api/daily/${day}/`);
  clearTimeout(slow);
  setText(part("waiting"), "");
  if (wasOpenedLate && "message" in found && found.reason === "not_allowed") return goToToday();
  setText(part("problem"), "message" in found ? found.message : "");
  part("retry").hidden = !("message" in found);
  if ("message" in found) return;
  state = found;
  noteProgress();
  showNext(notice);
  followTheDay();
}

/** Others in a club may have finished since. */
async function refreshClubs() {
  if (document.hidden || part("finished").hidden) return;
  /** @type {State | {message: string}} */
  const found = await ask(`/api/daily/${day}/`);
  if ("clubs" in found) part("clubs").replaceChildren(...found.clubs.map(clubElement));
}

part("copy").addEventListener("click", async () => {
  const field = find("#shared", HTMLTextAreaElement);
  const score = interpolate(gettext("%(right)s right · %(chips)s given up · streak %(days)s"), { right: rightIn(state), chips: formatChips(state.given_up), days: state.streak });
  field.value = [`${gettext("The daily ten")} · ${shownDate}`, gridOf(state), score, part("daily").dataset.url].join("\n");
  field.hidden = false;
  setText(part("copied"), (await copyField(field)) ? gettext("Copied. Paste it into your chat.") : gettext("The text is selected. Copy it by hand."));
});
part("retry").addEventListener("click", () => open());
setText(part("date"), shownDate);

function goToToday() {
  keepInTab(UNFINISHED_DAY, null);
  location.reload();
}

/** A page that is left open moves on to the new day, unless that would take away an attempt or its result. */
async function followTheDay() {
  if (localDate() === day) return;
  if (state?.answers.length) {
    if (!part("finished").hidden || isDayRefused || wasOpenedLate) shieldWhatMoves(() => (part("new-day").hidden = false));
    return;
  }
  // With the line down, a reload would end on the browser's error page.
  /** @type {State | {message: string}} */
  const today = await ask(`/api/daily/${localDate()}/`);
  if ("hands" in today && state && !state.answers.length) goToToday();
}
part("new-day").addEventListener("click", goToToday);
setInterval(followTheDay, CLOCK_CHECK_MS);
document.addEventListener("visibilitychange", followTheDay);
document.addEventListener("visibilitychange", refreshClubs);
open();
