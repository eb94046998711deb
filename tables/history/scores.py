"""How people played, read from running totals, so that a long history costs no more than a short one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from tables.history import gradebook, grader
from tables.models import Scorecard, Standing, Table

RECAP_PLAYERS = 50
TABLES_GRADED_AT_ONCE = 8
TALLY = ("net_tenths", "wins", "pushes", "losses")
HANDS_PLAYED = F("wins") + F("pushes") + F("losses")


@dataclass(frozen=True)
class Performance:
    """A standing and its scorecard.

    Either may be an unsaved object: an empty scorecard, or a sum over tables.
    """

    standing: Standing
    card: Scorecard

    @classmethod
    def of(cls, standing: Standing) -> Self:
        return cls(standing, getattr(standing, "scorecard", None) or Scorecard())

    @property
    def hands(self) -> int:
        return self.standing.wins + self.standing.pushes + self.standing.losses

    @property
    def accuracy(self) -> float | None:
        return self.card.best_decisions / self.card.decisions if self.card.decisions else None

    @property
    def luck_tenths(self) -> float:
        return self.card.deal_luck_tenths + self.card.draw_luck_tenths


def performances_at(table: Table) -> list[Performance]:
    """Best result first. At a very busy table, only those who played most."""
    standings = _played(table.standings.all()).order_by(HANDS_PLAYED.desc(), "number")[:RECAP_PLAYERS]
    return sorted(
        map(Performance.of, standings),
        key=lambda performance: (-performance.standing.net_tenths, performance.standing.number),
    )


def performances_in(tables: Sequence[Table]) -> list[Performance]:
    """Everyone's, for tables that have few players."""
    return [
        Performance.of(each) for each in _played(Standing.objects.filter(table__in=tables)).order_by("pk")
    ]


def sharpest(performances: Sequence[Performance]) -> Performance | None:
    """The most accurate person. Bots are left out, because they make no mistakes."""
    rivals = [
        performance
        for performance in performances
        if performance.card.decisions and not performance.standing.bot
    ]
    return (
        max(rivals, key=lambda performance: (performance.accuracy, performance.card.decisions))
        if len(rivals) > 1
        else None
    )


def luckiest(performances: Sequence[Performance]) -> Performance | None:
    lucky = [performance for performance in performances if performance.luck_tenths > 0]
    return (
        max(lucky, key=lambda performance: performance.luck_tenths)
        if lucky and len(performances) > 1
        else None
    )


def standings_of(player_id: str) -> QuerySet[Standing]:
    standings = _played(Standing.objects.filter(player_id=player_id)).select_related("table")
    return standings.defer("table__checkpoint_json").order_by("-table__active_at", "pk")


def total_of(player_id: str) -> Performance:
    sums = _counted(player_id).aggregate(
        **{f"total_{field}": Sum(field, default=0) for field in TALLY},
        **{f"total_{field}": Sum(f"scorecard__{field}", default=0) for field in gradebook.SUMMED},
    )
    return Performance(
        Standing(**{field: sums[f"total_{field}"] for field in TALLY}),
        Scorecard(**{field: sums[f"total_{field}"] for field in gradebook.SUMMED}),
    )


def catch_up_tables(performances: Sequence[Performance]) -> int | None:
    """Ask for the ungraded rounds at these performances' tables to be graded.

    Returns the percentage done, or None if all are graded.
    """
    lagging = {each.standing.table_id for each in performances if each.card.hands < each.hands}
    return _catch_up(sorted(lagging), performances)


def catch_up_player(player_id: str, total: Performance) -> int | None:
    lagging = (
        _counted(player_id)
        .alias(ungraded=HANDS_PLAYED - Coalesce("scorecard__hands", 0))
        .filter(ungraded__gt=0)
    )
    return _catch_up(list(lagging.values_list("table_id", flat=True)), [total])


def _catch_up(lagging_tables: list[int], performances: Sequence[Performance]) -> int | None:
    # A scorecard also lags when a round's record was set aside, and then there is nothing to wait for.
    waiting = gradebook.with_ungraded_rounds(lagging_tables)
    if not waiting:
        return None
    grader.request([grader.Job(table_id) for table_id in waiting[:TABLES_GRADED_AT_ONCE]])
    graded, played = (
        sum(performance.card.hands for performance in performances),
        sum(performance.hands for performance in performances),
    )
    return min(99, 100 * graded // max(played, 1))


def _played(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    return standings.exclude(Q(wins=0, pushes=0, losses=0)).select_related("scorecard")


def _counted(player_id: str) -> QuerySet[Standing]:
    return Standing.objects.filter(player_id=player_id, table__practice=False)
