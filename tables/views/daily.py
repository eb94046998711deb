"""The daily ten's page, and the routes that it plays through. docs/protocol.md describes them."""

from datetime import date

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import labels, limits, reasons
from tables.coach.puzzles import Puzzle
from tables.engine.cards import total
from tables.engine.change import Json
from tables.engine.hand_actions import first_decision
from tables.engine.situation import Action
from tables.history.grading import severity_of
from tables.identity import address_of, introduces_player, player_id
from tables.links import absolute_url
from tables.live import gateway
from tables.models import DailyTen
from tables.players import daily
from tables.views.refusals import json_response, read_json, refusing_in_json

BET = 100  # Costs are given in chips for a bet of this size.


class Answer(msgspec.Struct):
    number: int
    action: Action


@require_safe
@never_cache
@introduces_player
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "labels": labels.FOR_SCRIPTS,
        "grades": labels.GRADES,
        "preview_url": absolute_url(request, request.path),
        "preview_image": absolute_url(request, static("img/preview.png")),
    }
    return render(request, "practice/daily.html", context)


@require_safe
@never_cache
@refusing_in_json
def state(request: HttpRequest, day: str) -> HttpResponse:
    return _state_of(player_id(request), daily.ten_of(_date(day)))


@require_POST
@introduces_player
@refusing_in_json
def answer(request: HttpRequest, day: str) -> HttpResponse:
    given = read_json(request, Answer)
    gateway.charge(limits.LESSONS_PER_ADDRESS, address_of(request))
    ten = daily.ten_of(_date(day))
    daily.answer(player_id(request), ten, given.number, given.action)
    return _state_of(player_id(request), ten)


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Http404 from None


def _state_of(player: str, ten: DailyTen) -> HttpResponse:
    attempt, puzzles = daily.attempt_of(player, ten), daily.puzzles_of(ten)
    actions = attempt.actions if attempt else []
    costs = daily.costs_of(puzzles, actions)
    clubs = [
        {"name": club.name, "members": [{"name": member.name} | _score(theirs) for member, theirs in results]}
        for club, results in daily.club_results(player, ten).items()
    ]
    return json_response(
        {
            "date": ten.day,
            "hands": [_question(puzzle) for puzzle in puzzles],
            "answers": [_answered(*each) for each in zip(puzzles, actions, costs, strict=False)],
            "streak": daily.streak_of(player, ten.day),
            "clubs": clubs,
        }
        | _score(costs)
    )


def _question(puzzle: Puzzle) -> Json:
    points, soft = total(puzzle.hand)
    actions = list(puzzle.explanation.advice.values)
    return {"cards": puzzle.hand, "total": points, "soft": soft, "up": puzzle.up_card, "actions": actions}


def _answered(puzzle: Puzzle, action: Action, cost: float) -> Json:
    why = reasons.why(first_decision(daily.RULES, puzzle.hand, puzzle.up_card), puzzle.explanation)
    return {
        "action": action,
        "best": puzzle.explanation.advice.best,
        "cost": round(cost * BET, 1),
        "why": why,
    }


def _score(costs: list[float]) -> Json:
    return {"grades": [severity_of(cost) for cost in costs], "given_up": round(sum(costs) * BET, 1)}
