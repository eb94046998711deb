"""Grades a round's decisions and splits its result into skill and luck, as docs/history.md explains.

This runs in the coach's process, so it must import without Django.
"""

import logging
from collections.abc import Sequence
from functools import lru_cache

import msgspec

from tables import coach
from tables.engine import replay
from tables.engine.records import RoundRecord
from tables.engine.results import Result
from tables.engine.rules import Rules
from tables.engine.situation import Action
from tables.history.highlights import Highlight, highlights_of

logger = logging.getLogger(__name__)

Values = dict[Action, float]

REMEMBERED_EDGES = 64


class Score(msgspec.Struct, kw_only=True):
    """One seat's round. Amounts are tenths of a chip."""

    hands: int
    highlights: list[Highlight]
    decisions: int = 0
    best_decisions: int = 0
    given_up_tenths: float = 0
    forced_cost_tenths: float = 0
    deal_luck_tenths: float = 0
    draw_luck_tenths: float = 0
    worst_mistake_tenths: float = 0


class Graded(msgspec.Struct):
    values: list[Values] | None
    scores: dict[int, Score]  # by standing number


def grade_all(records: Sequence[str]) -> list[Graded]:
    return [_grade_stored(record_json) for record_json in records]


def grade(record: RoundRecord) -> Graded:
    result = record.result
    seats = {seat.seat: seat for seat in result.seats}
    scores = {
        seat.seat: Score(hands=len(seat.hands), highlights=highlights_of(result, seat))
        for seat in result.seats
    }
    values = []
    for decision, situation, _ in replay.steps(record):
        if decision is None or situation is None:
            continue
        values.append(coach.advise(situation).values)
        # A doubled hand is never asked again, so every hand that is asked holds just the opening bet.
        cost = cost_of(values[-1], decision.action) * seats[decision.seat].bet_tenths
        score = scores[decision.seat]
        if decision.by == "player":
            score.decisions += 1
            score.best_decisions += cost == 0
            score.given_up_tenths += cost
            score.worst_mistake_tenths = max(score.worst_mistake_tenths, cost)
        else:
            score.forced_cost_tenths += cost

    edge = _player_edge(coach.game_key(record.rules))
    for seat, dealt in zip(result.seats, _deal_values(record.rules, result), strict=True):
        score = scores[seat.seat]
        as_played = dealt * seat.bet_tenths - score.given_up_tenths - score.forced_cost_tenths
        score.deal_luck_tenths = (dealt - edge) * seat.bet_tenths
        score.draw_luck_tenths = seat.net_tenths - as_played
    return Graded(values, {seat.standing: scores[seat.seat] for seat in result.seats})


def cost_of(values: Values, action: Action) -> float:
    return max(values.values()) - values[action]


def _grade_stored(record_json: str) -> Graded:
    """One unreadable round must not hold up the rest of its table."""
    try:
        return grade(msgspec.json.decode(record_json, type=RoundRecord))
    except Exception:
        logger.exception("A round could not be graded")
        return Graded(None, {})


def _deal_values(rules: Rules, result: Result) -> list[float]:
    lap = len(result.seats) + 1
    *hands, (_, up_card) = zip(result.cards[:lap], result.cards[lap : 2 * lap], strict=True)
    return [
        coach.deal_value(
            rules, hand, up_card, [card for other in hands[:index] + hands[index + 1 :] for card in other]
        )
        for index, hand in enumerate(hands)
    ]


@lru_cache(maxsize=REMEMBERED_EDGES)
def _player_edge(game: Rules) -> float:
    return coach.analyse(game).player_edge
