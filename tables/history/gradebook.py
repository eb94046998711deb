"""Grades in the database: which rounds lack one, and adding each to the scorecards exactly once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef

from tables.history.grading import Graded, Score
from tables.history.highlights import Highlight, best_of
from tables.models import Mistake, Round, RoundGrade, Scorecard, Standing, Table

SUMMED = (
    "hands",
    "decisions",
    "best_decisions",
    "hinted",
    "side_net_tenths",
    "given_up_tenths",
    "forced_cost_tenths",
    "deal_luck_tenths",
    "draw_luck_tenths",
)
SCORECARD_FIELDS = [*SUMMED, "worst_mistake_tenths", "worst_mistake_round", "highlights"]


class Ungraded(NamedTuple):
    pk: int
    number: int
    record_json: str


def ungraded(table_id: int, first: int, last: int | None, limit: int) -> list[Ungraded]:
    rounds = Round.objects.filter(table_id=table_id, number__gte=first, grade__isnull=True)
    if last is not None:
        rounds = rounds.filter(number__lte=last)
    return [Ungraded(*row) for row in rounds.order_by("number").values_list(*Ungraded._fields)[:limit]]


def with_ungraded_rounds(table_ids: Iterable[int]) -> list[int]:
    """This may read all of a table's rounds, so call it only for tables whose scorecards are behind."""
    waiting = Round.objects.filter(table=OuterRef("pk"), grade__isnull=True)
    return list(Table.objects.filter(Exists(waiting), pk__in=table_ids).values_list("pk", flat=True))


@transaction.atomic
def enter(table_id: int, rounds: Sequence[Ungraded], grades: Sequence[Graded]) -> None:
    numbers = {number for graded in grades for number in graded.scores}
    standings = Standing.objects.filter(table_id=table_id, number__in=numbers).order_by("pk")
    number_of = dict(standings.values_list("pk", "number"))
    Scorecard.objects.bulk_create([Scorecard(standing_id=pk) for pk in number_of], ignore_conflicts=True)
    # Another worker with any of these rounds needs the same locks, and then finds the rounds graded.
    locked = Scorecard.objects.select_for_update().filter(pk__in=number_of).order_by("pk")
    cards = {number_of[card.pk]: card for card in locked}
    waiting = Round.objects.filter(pk__in=[row.pk for row in rounds], grade__isnull=True)
    still_waiting = set(waiting.values_list("pk", flat=True))

    fresh = [(row, graded) for row, graded in zip(rounds, grades, strict=True) if row.pk in still_waiting]
    for row, graded in fresh:
        for number, score in graded.scores.items():
            _add(cards[number], row.number, score)
    RoundGrade.objects.bulk_create(
        [
            RoundGrade(round_id=row.pk, values=graded.values, defences=graded.defences)
            for row, graded in fresh
        ],
        ignore_conflicts=True,
    )
    Mistake.objects.bulk_create(
        Mistake(standing_id=cards[number].pk, round_id=row.pk, **msgspec.structs.asdict(fault))
        for row, graded in fresh
        for number, score in graded.scores.items()
        for fault in score.faults
    )
    Scorecard.objects.bulk_create(
        cards.values(), update_conflicts=True, unique_fields=["standing"], update_fields=SCORECARD_FIELDS
    )


def highlights_in(card: Scorecard) -> list[Highlight]:
    return msgspec.convert(card.highlights, list[Highlight])


def _add(card: Scorecard, round_number: int, score: Score) -> None:
    for field in SUMMED:
        setattr(card, field, getattr(card, field) + getattr(score, field))
    if score.worst_mistake_tenths > card.worst_mistake_tenths:
        card.worst_mistake_tenths, card.worst_mistake_round = score.worst_mistake_tenths, round_number
    if score.highlights:
        card.highlights = msgspec.to_builtins(best_of([*highlights_in(card), *score.highlights]))
