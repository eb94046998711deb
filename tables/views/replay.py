"""One round, step by step. The server writes every word; the page's script only lays out the cards."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tables import labels
from tables.engine import events
from tables.engine.change import Json
from tables.engine.events import DealerHand, PlayerHand
from tables.engine.hands import BLACKJACKS
from tables.engine.records import RoundRecord
from tables.engine.results import Decision, Result, SeatResult
from tables.history import grader
from tables.history.grading import Values, cost_of, severity_of
from tables.history.replay_scenes import Scene, scenes_of
from tables.models import RoundGrade
from tables.templatetags.history import amount, net, tone
from tables.views.history import always_fresh
from tables.views.lookup import table_or_404
from tables.views.refusals import refusing_in_html

Names = Mapping[str, Any]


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
    hinted: bool = False


@require_safe
@always_fresh
@refusing_in_html
def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    table = table_or_404(code)
    row = get_object_or_404(table.rounds.select_related("grade"), number=number)
    grade, record = getattr(row, "grade", None), row.record
    if grade is None and record.decisions:
        grader.request([grader.Job(table.pk, only_round=number)])
    scenes, result = scenes_of(record), record.result
    numbers = table.rounds.order_by("number").values_list("number", flat=True)
    context = {
        "table": table,
        "round": row,
        "grading": grade is None and bool(record.decisions),
        "steps": _steps(record, scenes, grade),
        "scenes": [_scene_json(result, scene) for scene in scenes],
        "previous": numbers.filter(number__lt=number).last(),
        "next": numbers.filter(number__gt=number).first(),
    }
    return render(request, "history/replay.html", context)


def _steps(record: RoundRecord, scenes: list[Scene], grade: RoundGrade | None) -> list[Step]:
    bets = {seat.seat: seat.bet_tenths for seat in record.result.seats}
    positions = count()
    steps = []
    for scene in scenes:
        if not isinstance(scene.event, events.Decided):
            steps.append(Step(_text(scene), None))
            continue
        position = next(positions)
        decision, verdict = record.decisions[position], None
        if grade and grade.values:
            verdict = _verdict(
                decision,
                grade.values[position],
                grade.defences[position],
                bets[decision.seat],
                _move_names(scene.event),
            )
        steps.append(Step(_text(scene), verdict, decision.hinted))
    return steps


def _move_names(event: events.Decided) -> Names:
    return labels.EVEN_MONEY if event.even_money else labels.ACTIONS


def _verdict(
    decision: Decision, values: Values, defence: str | None, bet_tenths: int, names: Names
) -> Verdict:
    cost = cost_of(values, decision.action)
    options = [
        Option(
            names[action],
            values[action] * bet_tenths,
            chosen=action == decision.action,
            best=cost_of(values, action) == 0,
        )
        for action in sorted(values, key=lambda action: -values[action])
    ]
    if decision.by != "player":
        return Verdict("forced", labels.FORCED_BY[decision.by], cost * bet_tenths, options)
    grade = defence or severity_of(cost)
    return Verdict(grade, labels.GRADES[grade], cost * bet_tenths, options)


def _text(scene: Scene) -> str:
    event = scene.event
    match event:
        case events.DealerCardDealt():
            return gettext("The cards are dealt.")
        case events.Decided():
            hand = scene.hands[event.seat][event.hand_index]
            name = format_html('<bdi translate="no">{}</bdi>', event.name)
            template = gettext("{name} on {total}: {action}")
            return format_html(
                template, name=name, total=_both_totals(hand), action=_move_names(event)[event.action]
            )
        case events.HoleCardRevealed() if event.hand.rank in BLACKJACKS:
            return gettext("The dealer has blackjack.")
        case events.HoleCardRevealed():
            return gettext("The dealer turns the hidden card over.")
        case events.DealerDrew(reason="soft_17"):
            return gettext("The dealer has soft 17 and takes another card.")
        case events.DealerDrew(reason="second_card"):
            return gettext("The dealer takes a second card.")
        case events.DealerDrew():
            return gettext("The dealer has 16 or less and takes another card.")
        case events.RoundSettled():
            return gettext("The round is settled.")


def _scene_json(result: Result, scene: Scene) -> Json:
    dealer = {"name": gettext("Dealer"), "hands": [_hand(scene.dealer, scene)]}
    if isinstance(scene.event, events.RoundSettled):
        dealer |= _net(-sum(seat.net_tenths for seat in result.seats))
    return {"dealer": dealer, "seats": [_seat(seat, scene) for seat in result.seats]}


def _seat(seat: SeatResult, scene: Scene) -> Json:
    event, held = scene.event, scene.hands[seat.seat]
    hands = [_hand(hand, scene) for hand in held]
    if isinstance(event, events.Decided) and event.seat == seat.seat:
        hands[event.hand_index]["active"] = True
    if not isinstance(event, events.RoundSettled):
        return {"name": seat.name, "hands": hands, "amount": amount(sum(hand.stake_tenths for hand in held))}
    for hand, settled in zip(hands, seat.hands, strict=True):
        # A surrender draws no card, so the scene's hand does not know of it.
        ending = (
            labels.RANKS["surrender"] if settled.rank == "surrender" else labels.OUTCOMES[settled.outcome]
        )
        hand["label"] += f" · {ending}"
    shown = {"name": seat.name, "hands": hands} | _net(seat.net_tenths)
    notes = [f"{labels.SIDE_BETS[bet.kind]} {net(bet.net_tenths)}" for bet in seat.side_bets]
    if seat.took_even_money:
        notes.append(str(labels.EVEN_MONEY["insure"]))
    elif seat.insurance_net_tenths:
        notes.append(gettext("Insurance %(amount)s") % {"amount": net(seat.insurance_net_tenths)})
    return shown | {"note": " · ".join(notes)} if notes else shown


def _hand(hand: PlayerHand | DealerHand, scene: Scene) -> Json:
    doubled = isinstance(hand, PlayerHand) and hand.doubled
    before_dealer_plays = isinstance(scene.event, events.DealerCardDealt | events.Decided)
    may_draw = before_dealer_plays and hand.rank == "total" and not doubled
    label = _both_totals(hand) if may_draw else str(hand.total.points)
    if hand.rank == "bust" and hand.total.points <= 21:
        label += f" · {gettext('Five-card bust')}"
    elif hand.rank in labels.RANKS:
        label += f" · {labels.RANKS[hand.rank]}"
    return {"cards": hand.cards, "label": label, "doubled": doubled}


def _both_totals(hand: PlayerHand | DealerHand) -> str:
    """A soft hand is written with its ace counted both ways, as in "7 / 17"."""
    points, soft = hand.total
    return f"{points - 10} / {points}" if soft else str(points)


def _net(tenths: int) -> dict[str, str]:
    return {"amount": net(tenths), "tone": tone(tenths)}
