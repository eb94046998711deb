"""Grades a round's decisions and splits its result into skill and luck, as docs/history.md explains.

This runs in the coach's process, so it must import without Django.
"""

import logging
from collections.abc import Sequence
from functools import lru_cache

import msgspec

from tables import coach
from tables.engine import replay
from tables.engine.cards import RANKS, VALUES, Card, total
from tables.engine.records import RoundRecord
from tables.engine.results import Result
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation
from tables.history.highlights import Highlight, highlights_of

logger = logging.getLogger(__name__)

Values = dict[Action, float]

REMEMBERED_EDGES = 64
# The least share of the bet that a decision must give up to be called this.
SEVERITIES = (("blunder", 0.25), ("mistake", 0.05))


class Fault(msgspec.Struct, kw_only=True):
    """The fields of a `models.Mistake` that the round alone decides."""

    position: int  # among the round's decisions
    points: int
    soft: bool
    pair: int  # the value of its cards, or 0 if it could not be split
    up: int
    action: Action
    best: Action
    cost_tenths: float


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
    hinted: int = 0
    side_net_tenths: int = 0
    faults: list[Fault] = []

    @property
    def worst_mistake_tenths(self) -> float:
        return max((fault.cost_tenths for fault in self.faults), default=0)


class Graded(msgspec.Struct):
    values: list[Values] | None
    scores: dict[int, Score]  # by standing number
    defences: list[str | None] = []  # for each decision, as `coach.defence_of` gives it


def grade_all(records: Sequence[str]) -> list[Graded]:
    return [_grade_stored(record_json) for record_json in records]


def grade(record: RoundRecord) -> Graded:
    result = record.result
    seats = {seat.seat: seat for seat in result.seats}
    scores = {
        seat.seat: Score(
            hands=len(seat.hands),
            highlights=highlights_of(result, seat),
            side_net_tenths=seat.side_net_tenths,
        )
        for seat in result.seats
    }
    values: list[Values] = []
    defences: list[str | None] = []
    for decision, situation, _ in replay.steps(record):
        if decision is None or situation is None:
            continue
        advice = coach.advise(situation)
        values.append(advice.values)
        defences.append(coach.defence_of(decision.action, situation, _seen_earlier(record)))
        # A doubled hand is never asked again, so every hand that is asked holds just the opening bet.
        cost = 0 if defences[-1] else coach.cost(advice, decision.action) * seats[decision.seat].bet_tenths
        score = scores[decision.seat]
        if decision.by != "player":
            score.forced_cost_tenths += cost
            continue
        score.hinted += decision.hinted
        score.decisions += not decision.hinted
        score.best_decisions += not decision.hinted and cost == 0
        score.given_up_tenths += cost
        if cost:
            score.faults.append(_fault(len(values) - 1, situation, decision.action, advice.best, cost))

    edge = _player_edge(coach.game_key(record.rules))
    for seat, dealt in zip(result.seats, _deal_values(record.rules, result), strict=True):
        score = scores[seat.seat]
        as_played = dealt * seat.bet_tenths - score.given_up_tenths - score.forced_cost_tenths
        score.deal_luck_tenths = (dealt - edge) * seat.bet_tenths
        score.draw_luck_tenths = seat.net_tenths - seat.side_net_tenths - as_played
    return Graded(values, {seat.standing: scores[seat.seat] for seat in result.seats}, defences)


def cost_of(values: Values, action: Action) -> float:
    return max(values.values()) - values[action]


def severity_of(cost: float) -> str:
    """`cost` is a share of the bet."""
    return next((name for name, least in SEVERITIES if cost >= least), "slip" if cost else "best")


def _fault(position: int, situation: Situation, action: Action, best: Action, cost_tenths: float) -> Fault:
    points, soft = total(situation.hand)
    return Fault(
        position=position,
        points=points,
        soft=soft,
        pair=VALUES[situation.hand[0]] if "split" in situation.actions else 0,
        up=VALUES[situation.up_card],
        action=action,
        best=best,
        cost_tenths=cost_tenths,
    )


def _seen_earlier(record: RoundRecord) -> tuple[Card, ...]:
    """A record keeps only their ranks, which is all that a move depends on."""
    return tuple(
        f"{rank}C" for rank, count in zip(RANKS, record.seen_by_rank, strict=False) for _ in range(count)
    )


def _grade_stored(record_json: str) -> Graded:
    """One unreadable round must not hold up the rest of its table."""
    try:
        return grade(msgspec.json.decode(record_json, type=RoundRecord))
    except Exception:
        logger.exception("A round could not be graded")
        return Graded(None, {})


def _deal_values(rules: Rules, result: Result) -> list[float]:
    seats = len(result.seats)
    hands = list(zip(result.cards[:seats], result.cards[seats + 1 : 2 * seats + 1], strict=True))
    up_card = result.dealer_cards[1 if rules.hole_card else 0]
    return [
        coach.deal_value(
            rules, hand, up_card, [card for other in hands[:index] + hands[index + 1 :] for card in other]
        )
        for index, hand in enumerate(hands)
    ]


@lru_cache(maxsize=REMEMBERED_EDGES)
def _player_edge(game: Rules) -> float:
    return coach.analyse(game).player_edge
