/** Draws the felt, which is the table's surface: the dealer, the printed rules and the seats. */

import { element, find, setText } from "../common/dom.js";
import { formatNet, gettext, interpolate, ngettext } from "../common/i18n.js";
import { onTick, timeLeft } from "./countdown.js";
import { animate, celebrate } from "./effects.js";
import { trackFeltSize } from "./felt-size.js";
import { arcRises, gridShares, seatWeight } from "./fit.js";
import { HandsView } from "./hands-view.js";
import { whyNoSeat } from "./seat-rules.js";
import { SeatView } from "./seat-view.js";
import { aroundTap, raiseShield } from "../common/tap-shield.js";
import { limitsText, shortTallyText, tallyText } from "./words.js";

/** @import { Rules } from "./protocol.js" */
/** @import { Session, View } from "./session.js" */

const GRID_COLUMNS = 3;

/**
 * The three lines printed on the felt, most important first.
 * @param {Rules} rules
 */
function printedRules(rules) {
  const extras = [
    !rules.hole_card && gettext("No hole card"),
    rules.double && rules.double_on !== "any" && interpolate(gettext("Double on %(totals)s"), { totals: rules.double_on.replace("-", "–") }),
    rules.insurance && gettext("Insurance pays 2:1"),
    rules.charlie && gettext("Five-card Charlie wins"),
    rules.dealer_charlie_busts && gettext("Dealer busts on five cards"),
    rules.one_eyed_jack &&
      rules.one_eyed_jack_pays !== rules.blackjack_pays &&
      interpolate(gettext("One-eyed jack pays %(odds)s"), { odds: rules.one_eyed_jack_pays }),
  ];
  return [
    interpolate(gettext("Blackjack pays %(odds)s"), { odds: rules.blackjack_pays }),
    rules.dealer_hits_soft_17 ? gettext("Dealer hits soft 17") : gettext("Dealer stands on soft 17"),
    extras.filter(Boolean).join(" · "),
  ];
}

export class Felt {
  root = find("#felt", HTMLElement);
  shoe = find("#shoe", HTMLElement);
  rack = find("#rack", HTMLElement);
  dealer = new HandsView();
  /** @type {SeatView[]} */
  seats = [];
  #list = find("#seats", HTMLElement);
  #fitSeats = trackFeltSize(this.root, this.#list);
  #session;
  #onSit;

  /**
   * @param {Session} session
   * @param {((seat: number) => void) | null} onSit
   */
  constructor(session, onSit) {
    this.#session = session;
    this.#onSit = onSit;
    find("#dealer-hand", HTMLElement).append(this.dealer.root);
    session.changed.listen((view) => this.#draw(view));
    session.eventShown.listen((event, frame, paced) => {
      if (!paced || !session.view) return;
      animate(this, event, frame);
      celebrate(this, event, frame, session.view);
    });
    session.connection.chatReceived.listen((update) => {
      if (update.type !== "reaction" && update.type !== "chat") return;
      const seat = session.view?.scene.seats.find(({ player }) => player === update.player);
      if (!seat) return;
      if (update.type === "reaction") this.seats[seat.seat].react(update.emoji);
      else this.seats[seat.seat].say(update.text);
    });
    onTick(session, (view, now) => {
      this.seats.forEach((place, number) => {
        const seat = view.scene.seats.find((other) => other.seat === number);
        place.drawTimer(seat ? (timeLeft(view, seat, now)?.share ?? null) : null);
      });
    });
  }

  /** @param {View} view */
  #draw(view) {
    const { scene, rules } = view;
    this.root.dataset.phase = scene.phase;
    this.root.dataset.round = String(scene.round);
    this.root.classList.toggle("felt--seated", view.mine.length > 0);
    this.root.classList.toggle("felt--alone", view.mine.length === 1 && scene.seats.length === 1 && scene.opening !== "gathering");
    this.root.classList.toggle("felt--gathering", scene.opening === "gathering");
    this.root.classList.toggle("felt--still", scene.paused_by !== null);
    this.root.classList.toggle("felt--own-split", (view.focus?.hands.length ?? 0) > 1);
    const isDealt = scene.dealer.cards.length > 0 || scene.seats.some((seat) => seat.hands.length > 0);
    this.root.classList.toggle("felt--dealt", isDealt);
    find(".stage", HTMLElement).classList.toggle("stage--dealt", isDealt);
    find("#practice", HTMLElement).hidden = !view.practice;
    setText(find("#limits", HTMLElement), limitsText(rules));
    printedRules(rules).forEach((line, index) => {
      for (const node of this.root.querySelectorAll(`[data-print="${index}"]`)) setText(node, line);
    });
    this.#drawDealer(view);
    this.#drawSeats(view);
  }

  /** @param {View} view */
  #drawDealer({ scene }) {
    this.dealer.draw(scene.dealer.cards.length ? [scene.dealer] : [], null);
    const left = ngettext("%(count)s card", "%(count)s cards", scene.cards_left);
    setText(find("#cards-left", HTMLElement), interpolate(left, { count: scene.cards_left }));
    const tally = scene.result?.dealer;
    find(".dealer", HTMLElement).classList.toggle("dealer--settled", Boolean(tally));
    const items = tally
      ? [
          element("span", { class: "figure-full" }, tallyText(tally)),
          element("span", { class: "figure-short", "aria-hidden": "true" }, shortTallyText(tally)),
          element("span", {}, formatNet(tally.net)),
        ]
      : [];
    find("#dealer-result", HTMLElement).replaceChildren(...items);
  }

  /** @param {View} view */
  #drawSeats(view) {
    const count = Math.max(view.rules.seats, ...view.scene.seats.map(({ seat }) => seat + 1));
    for (const place of this.seats.splice(count)) place.root.remove();
    while (this.seats.length < count) {
      const place = new SeatView(this.seats.length, this.#onSit);
      const number = this.seats.push(place) - 1;
      place.root.addEventListener("click", ({ clientX, clientY }) => {
        const own = this.#session.view?.mine.find(({ seat }) => seat === number);
        if (!own) return;
        const { top } = place.root.getBoundingClientRect();
        this.#session.chooseSeat(own);
        // On a phone the chosen seat moves down, and another takes its place under the finger.
        if (place.root.getBoundingClientRect().top !== top) raiseShield(aroundTap(clientX, clientY));
      });
      this.#list.append(place.root);
    }
    const seats = this.seats.map((_, number) => view.scene.seats.find(({ seat }) => seat === number));
    const weights = seats.map((seat) => seatWeight(seat?.hands.length ?? 0));
    // On a phone, a player's own seat is below a grid of the others. Each keeps its cell, taken or not.
    const inGrid = [...seats.keys()].filter((number) => number !== view.focus?.seat);
    const gridWeights = inGrid.map((number) => weights[number]);
    const upright = gridShares(gridWeights, GRID_COLUMNS);
    const sideways = gridShares(gridWeights, view.focus ? Math.max(inGrid.length, 4) : 4);
    const rowOf = (/** @type {number} */ number) => Math.floor(inGrid.indexOf(number) / GRID_COLUMNS);
    const takenRows = inGrid.filter((number) => seats[number] || view.scene.opening === "gathering").map(rowOf);
    const rows = Math.max(-1, ...takenRows) + 1;
    this.root.style.setProperty("--rows", String(rows));
    this.#fitSeats(rows, (view.focus?.hands.length ?? 0) > 1);
    const rises = arcRises(weights);
    const open = this.#onSit !== null && !whyNoSeat(view);
    this.seats.forEach(({ root }, number) => {
      root.classList.toggle("seat--in-empty-row", rowOf(number) >= rows);
      root.style.setProperty("--rise", String(rises[number]));
      root.style.setProperty("--weight", String(weights[number]));
      root.style.setProperty("--share", String(upright[inGrid.indexOf(number)] ?? 1));
      root.style.setProperty("--sideways-share", String(sideways[inGrid.indexOf(number)] ?? 1));
    });
    this.seats.forEach((place, number) => place.draw(seats[number], view, open));
  }
}
