/** One place at the table: its cards, its betting circle with the timer ring, and its name plate. */

import { element, setText, svgElement } from "../common/dom.js";
import { colourClass, faceElement } from "../common/faces.js";
import { formatChips, formatNet, gettext, interpolate } from "../common/i18n.js";
import { shortChips } from "../common/amounts.js";
import { pileElement, sealedChipElement } from "./chips.js";
import { HandsView } from "./hands-view.js";
import { LayoutBatch } from "./layout-batch.js";
import { remInPixels } from "./layout.js";
import { plateTags } from "./seat-tags.js";

/** @import { SceneSeat } from "./scene.js" */
/** @import { View } from "./session.js" */

const REACTION_MS = 2_500;
const SPEECH_MS = 4_500;

const ruler = element("canvas").getContext("2d");
let fontFamily = "";

/**
 * A name's width in ems, from which the stylesheet picks a size that fits.
 * @param {string} name
 */
function nameWidth(name) {
  if (!ruler) return name.length;
  fontFamily ||= getComputedStyle(document.body).fontFamily;
  ruler.font = `600 100px ${fontFamily}`;
  return ruler.measureText(name).width / 100;
}

/** @param {HTMLElement} plate */
function widthInside(plate) {
  const style = getComputedStyle(plate);
  const edges = [style.paddingLeft, style.paddingRight, style.borderLeftWidth, style.borderRightWidth];
  return edges.reduce((left, edge) => left - parseFloat(edge), parseFloat(style.width));
}

/**
 * An amount in full and in short; the stylesheet shows the one that there is room for.
 * @param {string} label
 * @param {(format: (amount: number) => string) => string} write
 * @param {boolean} [signed] the amount has a sign, which says enough to those who can see it
 */
export function figure(label, write, signed = false) {
  return [
    element("span", { class: signed ? "visually-hidden" : "figure-label" }, `${label} `),
    element("span", { class: "figure-full" }, write(formatChips)),
    element("span", { class: "figure-short", "aria-hidden": "true" }, write(shortChips)),
  ];
}

export class SeatView {
  static #measuring = new LayoutBatch((/** @type {SeatView[]} */ resized) => {
    const shown = resized.filter((seat) => seat.#plate.offsetWidth);
    const [widths, rem] = [shown.map((seat) => widthInside(seat.#plate)), remInPixels()];
    shown.forEach(({ root }, index) => {
      root.style.setProperty("--plate-width", `${widths[index]}px`);
      root.classList.toggle("seat--narrow", widths[index] < 11 * rem);
      root.classList.toggle("seat--narrowest", widths[index] < 6 * rem);
    });
  });

  hands = new HandsView();
  circle = element("span", { class: "seat__circle" });
  stack = element("p", { class: "seat__stack" });
  #name = element("h2", { class: "seat__name", translate: "no" });
  #face = element("span", { class: "seat__face" });
  #wager = element("p", { class: "seat__wager" });
  #tags = element("p", { class: "seat__tags" });
  #ring = svgElement(
    "svg",
    { class: "ring", viewBox: "0 0 40 40", "aria-hidden": "true" },
    svgElement("circle", { cx: 20, cy: 20, r: 18, pathLength: 1 }),
  );
  #spot = element("div", { class: "seat__spot" }, this.#ring, this.circle);
  #vacancy;
  #plate;
  #taken;
  #drawn = "";

  /**
   * @param {number} number
   * @param {((seat: number) => void) | null} onSit null where nobody can sit down
   */
  constructor(number, onSit) {
    const label = interpolate(gettext("Seat %(number)s"), { number: number + 1 });
    this.#vacancy = element(
      "button",
      { class: "seat__vacancy", type: "button" },
      element("span", { class: "seat__plus", "aria-hidden": "true" }),
      onSit && element("span", { class: "visually-hidden" }, `${gettext("Sit here")}: `),
      label,
    );
    this.#vacancy.addEventListener("click", () => onSit?.(number));
    const stake = element("div", { class: "seat__stake" }, this.#spot, this.#wager);
    const who = element("div", { class: "seat__who" }, this.#face, this.#name);
    this.#plate = element("div", { class: "seat__plate" }, who, stake, this.#tags, this.stack);
    this.#taken = element("div", { class: "seat__taken" }, this.#plate, this.hands.root);
    this.root = element("li", { class: "seat", "data-seat": number }, this.#taken, this.#vacancy);
    // The plate itself is not watched: measuring changes its height, which the browser would report as a loop.
    SeatView.#measuring.watch(this, this.#taken);
  }

  /**
   * @param {SceneSeat | undefined} seat
   * @param {View} view
   * @param {boolean} open whether this browser could sit here
   */
  draw(seat, view, open) {
    const asked = Boolean(
      seat && (seat.prompt !== null || (view.scene.phase === "playing" && seat.hand !== null)),
    );
    this.#taken.hidden = !seat;
    this.#vacancy.hidden = Boolean(seat);
    this.#vacancy.disabled = !open;
    this.root.classList.toggle("seat--empty", !seat);
    this.root.classList.toggle(
      "seat--mine",
      view.mine.some((own) => own === seat),
    );
    this.root.classList.toggle("seat--focus", Boolean(seat) && seat === view.focus);
    this.root.classList.toggle("seat--dealt", Boolean(seat?.hands.length));
    this.root.classList.toggle("seat--many-hands", (seat?.hands.length ?? 0) > 2);
    this.root.classList.toggle("seat--staked", Boolean(seat?.bet));
    this.root.classList.toggle("seat--sealed", Boolean(seat?.sealed && !seat.bet));
    this.root.classList.toggle("seat--asked", asked);
    this.hands.draw(seat?.hands ?? [], asked && seat ? seat.hand : null);
    if (!seat || view.scene.muted.includes(seat.player)) this.#plate.querySelector(".seat__speech")?.remove();
    if (!seat) return;

    setText(this.#name, seat.name);
    const staked = seat.net === null ? seat.hands.reduce((sum, hand) => sum + (hand.stake ?? 0), 0) : 0;
    const wager = staked || seat.bet;
    const tags = plateTags(seat, view);
    const wanted = JSON.stringify([seat.name, seat.face, seat.stack, seat.net, wager, seat.sealed, tags]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#face.replaceChildren(faceElement(seat.face));
    this.#plate.className = `seat__plate ${colourClass(seat.face)}`;
    this.#name.style.setProperty("--ems", String(nameWidth(seat.name)));
    this.stack.replaceChildren(...figure(gettext("Stack"), (format) => format(seat.stack)));
    this.#tags.replaceChildren(
      ...tags.map(([kind, text]) => element("span", { class: `tag tag--${kind}` }, text)),
    );
    if (seat.sealed && !wager) this.#drawSealedBet();
    else this.#drawWager(wager, seat.net);
    this.#spot.classList.toggle("seat__spot--chips", this.circle.querySelector(".chip") !== null);
  }

  #drawSealedBet() {
    this.circle.replaceChildren(sealedChipElement());
    this.#wager.dataset.sign = "";
    this.#wager.replaceChildren(gettext("Sealed"));
  }

  /**
   * @param {number} wager
   * @param {number | null} net
   */
  #drawWager(wager, net) {
    this.circle.replaceChildren(pileElement(wager));
    this.#wager.dataset.sign = wager || net === null ? "" : String(Math.sign(net));
    if (wager) this.#wager.replaceChildren(...figure(gettext("Bet"), (format) => format(wager)));
    else if (net !== null)
      this.#wager.replaceChildren(...figure(gettext("Profit"), (format) => formatNet(net, format), net !== 0));
    else this.#wager.replaceChildren();
  }

  /** @param {number | null} left the share of the time that remains, or null without a timer */
  drawTimer(left) {
    this.#spot.classList.toggle("seat__spot--timed", left !== null);
    this.#ring.classList.toggle("ring--running", left !== null);
    this.#ring.classList.toggle("ring--low", left !== null && left < 0.25);
    this.#ring.style.setProperty("--left", String(left ?? 1));
  }

  /** @param {string} emoji */
  react(emoji) {
    this.#showBriefly("seat__reaction", REACTION_MS, emoji);
  }

  /** @param {string} message It lies over the name plate, so that it covers no card. */
  say(message) {
    this.#showBriefly("seat__speech", SPEECH_MS, this.#face.cloneNode(true), element("bdi", {}, message));
  }

  /** @type {(kind: string, ms: number, ...content: (Node | string)[]) => void} The chat tells screen readers. */
  #showBriefly(kind, ms, ...content) {
    const bubble = element("span", { class: kind, "aria-hidden": "true" }, ...content);
    this.#plate.querySelector(`.${kind}`)?.remove();
    this.#plate.append(bubble);
    setTimeout(() => bubble.remove(), ms);
  }
}
