"""One round, step by step. The server writes every word; the page's script only lays out the cards."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tables.engine.change import Json
from tables.engine.hands import BLACKJACKS
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.results import Decision, Result, SeatResult
from tables.history import grader
from tables.history.grading import Values, cost_of
from tables.history.replay_steps import Moment, moments_of
from tables.templatetags.history import amount, net, tone
from tables.views import words
from tables.views.history import always_fresh
from tables.views.lookup import table_or_404
from tables.views.refusals import refusing_in_html

# The least share of the bet that a decision must give up to be called this.
SEVERITIES = (("blunder", 0.25), ("mistake", 0.05))


class Option(NamedTuple):
    name: object
    worth_tenths: float
    chosen: bool
    best: bool


class Verdict(NamedTuple):
    grade: str
    label: object
    cost_tenths: float
    options: list[Option]  # best first


class Step(NamedTuple):
    text: str
    verdict: Verdict | None


@require_safe
@always_fresh
@refusing_in_html
def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    table = table_or_404(code)
    row = get_object_or_404(table.rounds.select_related("grade"), number=number)
    grade, record = getattr(row, "grade", None), row.record
    if grade is None and record.decisions:
        grader.request([grader.Job(table.pk, only_round=number)])
    moments, result = moments_of(record), record.result
    numbers = table.rounds.order_by("number").values_list("number", flat=True)
    context = {
        "table": table,
        "round": row,
        "grading": grade is None and bool(record.decisions),
        "steps": _steps(result, moments, grade.values if grade else None),
        "scenes": [_scene(result, moment) for moment in moments],
        "previous": numbers.filter(number__lt=number).last(),
        "next": numbers.filter(number__gt=number).first(),
    }
    return render(request, "history/replay.html", context)


def _steps(result: Result, moments: list[Moment], graded: list[Values] | None) -> list[Step]:
    bets = {seat.seat: seat.bet_tenths for seat in result.seats}
    remaining = iter(graded or [])
    steps = []
    for moment in moments:
        verdict = None
        if moment.decision and (values := next(remaining, None)):
            verdict = _verdict(moment.decision, values, bets[moment.decision.seat])
        steps.append(Step(_text(moment), verdict))
    return steps


def _verdict(decision: Decision, values: Values, bet_tenths: int) -> Verdict:
    cost = cost_of(values, decision.action)
    options = [
        Option(
            words.ACTIONS[action],
            values[action] * bet_tenths,
            chosen=action == decision.action,
            best=cost_of(values, action) == 0,
        )
        for action in sorted(values, key=lambda action: -values[action])
    ]
    if decision.by != "player":
        return Verdict("forced", words.FORCED_BY[decision.by], cost * bet_tenths, options)
    grade = next((name for name, least in SEVERITIES if cost >= least), "slip" if cost else "best")
    return Verdict(grade, words.GRADES[grade], cost * bet_tenths, options)


def _text(moment: Moment) -> str:
    event = moment.event
    match moment.kind:
        case "deal":
            return gettext("The cards are dealt.")
        case "decision":
            hand = moment.felt.hands[event["seat"]][event["hand"]]
            details = {"name": event["name"], "action": words.ACTIONS[event["action"]], "total": _total(hand)}
            return gettext("%(name)s on %(total)s: %(action)s") % details
        case "reveal" if event["rank"] in BLACKJACKS:
            return gettext("The dealer has blackjack.")
        case "reveal":
            return gettext("The dealer turns the hidden card over.")
        case "dealer_card" if event["reason"] == "soft_17":
            return gettext("The dealer has soft 17 and takes another card.")
        case "dealer_card":
            return gettext("The dealer has 16 or less and takes another card.")
        case "settled":
            return gettext("The round is settled.")


def _scene(result: Result, moment: Moment) -> Json:
    dealer = {"name": gettext("Dealer"), "hands": [_hand(moment.felt.dealer, moment)]}
    if moment.kind == "settled":
        dealer |= _net(-sum(seat.net_tenths for seat in result.seats))
    return {"dealer": dealer, "seats": [_seat(seat, moment) for seat in result.seats]}


def _seat(seat: SeatResult, moment: Moment) -> Json:
    held = moment.felt.hands[seat.seat]
    hands = [_hand(hand, moment) for hand in held]
    if moment.decision and moment.decision.seat == seat.seat:
        hands[moment.decision.hand]["active"] = True
    if moment.kind != "settled":
        staked = sum(hand["stake"] for hand in held) * TENTHS_PER_CHIP
        return {"name": seat.name, "hands": hands, "amount": amount(staked)}
    for hand, settled in zip(hands, seat.hands, strict=True):
        hand["label"] += f" · {words.OUTCOMES[settled.outcome]}"
    shown = {"name": seat.name, "hands": hands} | _net(seat.net_tenths)
    if seat.insurance_net_tenths:
        shown["note"] = gettext("Insurance %(amount)s") % {"amount": net(seat.insurance_net_tenths)}
    return shown


def _hand(hand: Json, moment: Moment) -> Json:
    is_open = moment.kind in ("deal", "decision") and hand["rank"] == "total" and not hand.get("doubled")
    label = _total(hand) if is_open else str(hand["total"])
    if hand["rank"] in words.RANKS:
        label += f" · {words.RANKS[hand['rank']]}"
    return {"cards": hand["cards"], "label": label, "doubled": hand.get("doubled", False)}


def _total(hand: Json) -> str:
    return f"{hand['total'] - 10} / {hand['total']}" if hand["soft"] else str(hand["total"])


def _net(tenths: int) -> dict[str, str]:
    return {"amount": net(tenths), "tone": tone(tenths)}
