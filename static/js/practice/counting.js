/** Three counting exercises: a card's tag, a whole deck against the clock, and the true count. */

import { cardElement, cardText } from "../common/cards.js";
import { find, setText } from "../common/dom.js";
import { formatChips, formatNet, gettext, interpolate } from "../common/i18n.js";
import { TAP_RUN_MS } from "../common/pauses.js";
import { anyOf, shuffled } from "./chance.js";
import { offerChoices, runAround } from "./choices.js";
import { setUpOwnTable } from "./frame.js";
import { load, save } from "./stored.js";

const RIGHT_SHOWN_MS = 300;
const WRONG_SHOWN_MS = 1_500;
const PUT_ASIDE = 3;

/** @type {{tags: Record<string, number>, decks: number}} */
const { tags, decks } = JSON.parse(find("#counting", HTMLScriptElement).text);
const DECK = Object.keys(tags);

/** @param {string} id */
function partsOf(id) {
  const root = find(`#${id}`, HTMLElement);
  return { root, choices: find(".exercise__choices", HTMLElement, root), verdict: find(".exercise__verdict", HTMLElement, root) };
}

function askTag(streak = 0, last = "") {
  const { root, choices, verdict } = partsOf("tags");
  const card = anyOf(DECK.filter((each) => each !== last));
  find(".quiz__cards", HTMLElement, root).replaceChildren(cardElement(card));
  offerChoices(choices, [-1, 0, 1], tags[card], (isRight) => {
    const template = isRight ? gettext("Right: %(count)s in a row.") : gettext("No: %(card)s counts %(tag)s.");
    setText(verdict, interpolate(template, { count: streak + 1, card: cardText(card), tag: formatNet(tags[card]) }));
    setTimeout(() => askTag(isRight ? streak + 1 : 0, card), isRight ? RIGHT_SHOWN_MS : WRONG_SHOWN_MS);
  });
}

/** @param {() => void} then A run of taps goes on past the deck's last card, or past the answer. */
function afterLastTap(then) {
  const listening = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      listening.abort();
      then();
    }, TAP_RUN_MS);
  };
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, wait, { signal: listening.signal });
  wait();
}

function setUpCountdown() {
  const { root, choices, verdict } = partsOf("countdown");
  const [shown, button] = [find(".quiz__cards", HTMLElement, root), find("#turn-over", HTMLButtonElement)];
  /** @type {string[] | null} Null until it starts. */
  let left = null;
  let [count, startedAt] = [0, 0];

  function askForTheCount() {
    const seconds = (performance.now() - startedAt) / 1000;
    [left, button.hidden] = [null, true];
    shown.replaceChildren(cardElement(null));
    setText(verdict, gettext("What is the running count?"));
    afterLastTap(() => {
      offerChoices(choices, [-3, -2, -1, 0, 1, 2, 3], count, (isRight) => {
        const best = Math.min(load("countdown", 0) || seconds, seconds);
        if (isRight) save("countdown", best);
        const template = isRight
          ? gettext("Right, in %(seconds)s seconds. Your best is %(best)s.")
          : gettext("No, it was %(count)s. That took %(seconds)s seconds.");
        setText(verdict, interpolate(template, { seconds: formatChips(seconds), best: formatChips(best), count: formatNet(count) }));
        afterLastTap(() => {
          setText(button, gettext("Start again"));
          button.hidden = false;
          if (root.contains(document.activeElement)) button.focus({ preventScroll: true });
        });
      });
      find("button:nth-child(4)", HTMLElement, choices).focus({ preventScroll: true });
    });
  }

  shown.replaceChildren(cardElement(null));
  setText(button, gettext("Start counting"));
  button.addEventListener("click", () => {
    if (left?.length === 0) return askForTheCount();
    if (!left) {
      [left, count, startedAt] = [shuffled(DECK).slice(PUT_ASIDE), 0, performance.now()];
      choices.replaceChildren();
      setText(verdict, "");
    }
    const turned = left.splice(0, 2);
    for (const card of turned) count += tags[card];
    shown.replaceChildren(...turned.map(cardElement));
    setText(button, left.length ? interpolate(gettext("Next (%(count)s left)"), { count: left.length }) : gettext("Done"));
  });
}

function askTrueCount() {
  const { root, choices, verdict } = partsOf("true-count");
  // A shoe is read to the half deck, and one or two decks to the quarter.
  const step = decks > 2 ? 0.5 : 0.25;
  const left = step * (1 + Math.floor(Math.random() * (decks / step - 1)));
  // Keep away from a quotient that ends in about a half, which could fairly be rounded either way.
  const counts = Array.from({ length: 41 }, (_, index) => index - 16);
  const running = anyOf(counts.filter((each) => each && Math.abs(each / left) <= 8 && Math.abs(each / left - Math.round(each / left)) <= 0.25));
  const answer = Math.round(running / left) || 0;

  const tray = find(".discard-tray", HTMLElement, root);
  tray.style.setProperty("--decks", String(decks));
  tray.style.setProperty("--played", String(1 - left / decks));
  tray.setAttribute("aria-label", interpolate(gettext("The tray holds %(played)s of %(decks)s decks."), { played: decks - left, decks }));
  setText(find("#true-question", HTMLElement), `${gettext("Decks in all")}: ${decks}\n${gettext("Running count")}: ${formatNet(running)}`);
  setText(verdict, "");
  offerChoices(choices, runAround(answer, 5), answer, (isRight) => {
    const sum = interpolate(running / left === answer ? gettext("%(count)s ÷ %(left)s decks left = %(answer)s.") : gettext("%(count)s ÷ %(left)s decks left ≈ %(answer)s."), { count: formatNet(running), left, answer: formatNet(answer) });
    setText(verdict, `${isRight ? gettext("Right.") : gettext("No.")} ${sum}`);
    setTimeout(askTrueCount, (isRight ? 1 : 2) * WRONG_SHOWN_MS);
  });
}

setUpOwnTable();
askTag();
setUpCountdown();
askTrueCount();
