/** Steps through a round: lays out each scene that the server wrote, beside its commentary. */

import { cardElement } from "../common/cards.js";
import { element, find } from "../common/dom.js";

/** @typedef {{cards: (string | null)[], label: string, doubled: boolean, active?: boolean}} Hand */
/** @typedef {{name: string, hands: Hand[], amount?: string, tone?: string, note?: string}} Place */

/** @type {{dealer: Place, seats: Place[]}[]} */
const scenes = JSON.parse(find("#scenes", HTMLScriptElement).text);
const felt = find("#felt", HTMLElement);
const back = find("#step-back", HTMLButtonElement);
const onward = find("#step-on", HTMLButtonElement);
let current = 0;

/** @param {Hand} hand */
function handElement({ cards, label, doubled, active }) {
  const row = element("span", { class: "card-row" }, ...cards.map(cardElement));
  if (doubled) row.lastElementChild?.classList.add("playing-card--sideways");
  const caption = element("span", { class: "replay-hand__label" }, label);
  return element("div", { class: "replay-hand", "aria-current": active && "true" }, row, caption);
}

/** @param {Place} place */
function placeElement({ name, hands, amount, tone = "", note }) {
  const money = amount && element("span", { class: `number ${tone}` }, amount);
  const place = element(
    "div",
    { class: `replay-place${hands.length > 1 ? " replay-place--split" : ""}` },
    element("div", { class: "replay-place__hands" }, ...hands.map(handElement)),
    element("p", { class: "replay-place__name" }, element("bdi", { translate: "no" }, name), " ", money),
    note && element("p", { class: "muted small" }, note),
  );
  place.classList.toggle("replay-place--active", hands.some(({ active }) => active));
  return place;
}

function markStep() {
  document.querySelectorAll(".commentary").forEach((text, step) => text.toggleAttribute("hidden", step !== current));
  document.querySelectorAll("[data-step]").forEach((button, step) => {
    button.setAttribute("aria-current", step === current ? "step" : "false");
  });
}

/** @param {number} step */
function show(step) {
  current = Math.max(0, Math.min(step, scenes.length - 1));
  const { dealer, seats } = scenes[current];
  const row = element("div", { class: "replay-felt__seats" }, ...seats.map(placeElement));
  felt.classList.toggle("replay-felt--few", seats.length <= 2);
  felt.replaceChildren(placeElement(dealer), row);
  markStep();
  find("#step-count", HTMLElement).textContent = `${current + 1} / ${scenes.length}`;
  // Not `disabled`, which would drop the keyboard's focus at either end.
  back.setAttribute("aria-disabled", String(current === 0));
  onward.setAttribute("aria-disabled", String(current === scenes.length - 1));
}

/** @param {number} step */
function go(step) {
  show(step);
  history.replaceState(null, "", `#${current + 1}`);
  // Show as much of the felt as fits above the step buttons, and always the hand being played.
  felt.scrollIntoView({ block: "nearest" });
  felt.querySelector(".replay-place--active")?.scrollIntoView({ block: "nearest" });
}

back.addEventListener("click", () => go(current - 1));
onward.addEventListener("click", () => go(current + 1));
find("#steps", HTMLElement).addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-step]");
  if (button) go(Number(button.getAttribute("data-step")));
});
document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && !event.altKey && !event.ctrlKey && !event.metaKey) go(current + move);
});
document.addEventListener("filled-in", markStep);
const linkedStep = parseInt(location.hash.slice(1), 10);
if (linkedStep) go(linkedStep - 1);
else show(0);
