/** Banners above the felt, for the connection and for news. They have their own space, and never cover a card. */

import { find, setText } from "../common/dom.js";
import { formatNet, gettext, interpolate } from "../common/i18n.js";
import { actionName } from "../common/labels.js";
import { connectionText } from "./connection-text.js";
import { dealtWithoutNews, reportMissedNews, rulesChangedNews } from "./missed-news.js";
import { NewsBanner } from "./news-banner.js";
import { whenOperatorAnnounces } from "./operator-notices.js";
import { netText, reasonText } from "./outcome.js";
import { reportStateChanges } from "./state-news.js";
import { reportTimeouts } from "./timeout-news.js";
import { endCalledText } from "./words.js";

/** @import { News } from "./news-banner.js" */
/** @import { Frame, Seat, TableEvent } from "./protocol.js" */
/** @import { Session, View } from "./session.js" */

/** @type {(event: Extract<TableEvent, {type: "left"}>, frame: Frame) => News | null} */
function leavingNews({ seat, name, reason }, frame) {
  /** @type {Record<string, string>} */
  const reasons = {
    removed: gettext("%(name)s was removed from the table."),
    absent: gettext("%(name)s was away too long and is cashed out."),
  };
  const parts = [interpolate(reasons[reason] ?? "", { name })];
  const justSettled = frame.events.some(({ type }) => type === "settled") && frame.result;
  const played = justSettled && justSettled.seats.find((other) => other.seat === seat);
  if (played) parts.push(`${netText(played, true)}.`, reasonText(played, justSettled));
  const text = parts.join(" ").trim();
  return text ? [text, ({ mine }) => !mine.some((own) => own.name === name)] : null;
}

/** @type {(event: {seat: number, name: string}, frame: Frame) => News | null} What became of the seat's bet. */
function sittingOutNews({ seat: number, name }, frame) {
  const seat = frame.seats.find((each) => each.seat === number);
  const wasReturned = frame.events.some((event) => event.type === "bet" && event.seat === number);
  if (!seat || seat.timed_out || !(seat.bet || wasReturned)) return null;
  const template = seat.bet
    ? gettext("%(name)s sits out from the next round. This hand is already dealt.")
    : gettext("%(name)s is sitting out, and has the bet back.");
  return [interpolate(template, { name }), ({ scene, mine }) => scene.round === frame.round && mine.some((own) => own.name === name && own.away)];
}

/** @type {(seat: Seat | undefined) => News[1]} News of a hand would be taken for news of the seat's next one. */
function untilNextBet(seat) {
  return ({ scene, mine }) => scene.round === seat?.last_round || !mine.some((own) => own.sitting === seat?.sitting && own.bet);
}

/** @type {(event: Extract<TableEvent, {type: "deal"}>, frame: Frame, view: View) => News | null} */
function earlyDealNews({ bets, round }, frame, { player }) {
  const skipped = frame.seats.filter((seat) => seat.player === player && !seat.away && !seat.out && !bets.some((bet) => bet.seat === seat.seat));
  return skipped.length && !frame.tournament ? dealtWithoutNews(skipped, round) : null;
}

/** @type {(event: {name: string}, frame: Frame) => News} */
function calledClockNews({ name }, { resumes_at }) {
  if (resumes_at) {
    const template = gettext("%(name)s called the clock: play goes on when it runs out, unless the host stays paused.");
    return [interpolate(template, { name }), ({ scene }) => scene.resumes_at !== null];
  }
  const template = gettext("%(name)s called the clock: the table waits only until it runs out.");
  return [interpolate(template, { name }), ({ scene }) => [scene, ...scene.seats].some(({ deadline }) => deadline !== null)];
}

/** @type {(event: TableEvent, frame: Frame, view: View) => News | null} */
function newsOf(event, frame, view) {
  const isOwn = (/** @type {number} */ number) => view.mine.some(({ seat }) => seat === number);
  const aboutUs = "player" in event ? event.player === view.player : "seat" in event && isOwn(event.seat);
  if (event.type === "rules_changed")
    return rulesChangedNews(event.changes, frame.events.some((other) => other.type === "bet" && isOwn(other.seat)));
  if (event.type === "deal") return earlyDealNews(event, frame, view);
  if (event.type === "end_called")
    return [endCalledText(event.rounds_left), ({ scene }) => scene.rounds_left === event.rounds_left && !scene.closed];
  if (event.type === "called_clock") return calledClockNews(event, frame);
  if (!aboutUs) return null;
  switch (event.type) {
    case "adjusted": {
      const template = gettext("The operator changed %(name)s’s stack by %(amount)s.");
      return [interpolate(template, { name: event.name, amount: formatNet(event.amount) })];
    }
    case "decision": {
      if (event.by !== "host") return null;
      const template = gettext("The host chose “%(action)s” for %(name)s.");
      const text = interpolate(template, { name: event.name, action: actionName(event.action, event.even_money) });
      return [text, untilNextBet(frame.seats.find(({ seat }) => seat === event.seat))];
    }
    case "away":
      return sittingOutNews(event, frame);
    case "seats_moved":
      return [gettext("Your seat has moved to your other browser."), ({ mine }) => !mine.length];
    case "left":
      return leavingNews(event, frame);
    default:
      return null;
  }
}

/** @param {Session} session */
export function setUpBanners(session) {
  session.connection.statusChanged.listen((status) => {
    // A tournament goes on betting for someone who is offline.
    const areChipsSafe = Boolean(session.view?.focus && !session.view.scene.tournament);
    setText(find("#connection-banner", HTMLElement), connectionText(status, areChipsSafe));
    document.body.dataset.connection = status;
  });

  const banner = new NewsBanner();
  const show = (/** @type {News} */ news) => banner.show(news);

  reportStateChanges(session, show);
  session.changed.listen((view) => banner.dropUntrue(view));
  reportMissedNews(session, show);
  reportTimeouts(session, show);
  session.warned.listen((...news) => show(news));
  whenOperatorAnnounces(session.connection, (text) => show([text]));
  session.eventShown.listen((event, frame) => {
    const news = session.view && newsOf(event, frame, session.view);
    if (!news) return;
    // While a frame's cards are being dealt, the scene does not have its other changes yet.
    const [text, isStillTrue] = news;
    show([text, (view) => view.scene.version < frame.version || (isStillTrue?.(view) ?? true)]);
  });
}
