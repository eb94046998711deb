"""How people played, read from running totals, so that a long history costs no more than a short one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from tables.engine import names
from tables.history import gradebook, grader
from tables.models import Mistake, Scorecard, Standing, Table
from tables.models.ledger import standings_in_record_of

RECAP_PLAYERS = 50
MISTAKES_SHOWN = 20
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
    also_numbers: tuple[int, ...] = ()  # of the table's other standings that were added to this one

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
    played = _played(table.standings.select_related("player", "first_player"))
    people: list[list[Performance]] = []
    for standing in played.order_by(HANDS_PLAYED.desc(), "number")[:RECAP_PLAYERS]:
        theirs = next((each for each in people if _is_same_person(each[0].standing, standing)), None)
        if theirs:
            theirs.append(Performance.of(standing))
        else:
            people.append([Performance.of(standing)])
    return sorted(
        map(added_up, people),
        key=lambda performance: (-performance.standing.net_tenths, performance.standing.number),
    )


def own_performances_at(table: Table, player_ids: Sequence[str]) -> list[Performance]:
    return list(map(Performance.of, _played(table.standings.filter(player__in=player_ids))))


def performances_in(tables: Sequence[Table]) -> list[Performance]:
    """Everyone's, for tables that have few players."""
    return [
        Performance.of(each) for each in _played(Standing.objects.filter(table__in=tables)).order_by("pk")
    ]


def sharpest(performances: Sequence[Performance]) -> Performance | None:
    """The most accurate person. Bots are left out, because they make no mistakes.

    So is anyone who had hints for half of their moves, or they could keep only the easy ones to be judged on.
    """
    rivals = [
        performance
        for performance in performances
        if performance.card.decisions > performance.card.hinted and not performance.standing.bot
    ]
    people = [
        each for each in performances if each.card.decisions + each.card.hinted and not each.standing.bot
    ]
    if len(people) < 2:
        return None
    best = max(rivals, key=lambda each: (each.accuracy, each.card.decisions), default=None)
    return best if best and best.accuracy else None


def luckiest(performances: Sequence[Performance]) -> Performance | None:
    lucky = [performance for performance in performances if performance.luck_tenths > 0]
    return (
        max(lucky, key=lambda performance: performance.luck_tenths)
        if lucky and len(performances) > 1
        else None
    )


def worst_mistakes_at(table: Table, player_ids: Sequence[str] = ()) -> list[Mistake]:
    """Those of these players, or without any, everyone's."""
    standings = table.standings.filter(player__in=player_ids) if player_ids else table.standings.all()
    return _worst(standings)


def worst_mistakes_of(player_id: str) -> list[Mistake]:
    return _worst(_counted(player_id))


def _worst(standings: QuerySet[Standing]) -> list[Mistake]:
    mistakes = Mistake.objects.filter(standing__in=standings).order_by("-cost_tenths", "pk")
    described = mistakes.annotate(
        name=F("standing__name"),
        round_number=F("round__number"),
        settled_at=F("round__settled_at"),
        code=F("standing__table__code"),
    )
    return list(described[:MISTAKES_SHOWN])


def standings_of(player_id: str) -> QuerySet[Standing]:
    standings = _played(standings_in_record_of(player_id)).select_related("table")
    return standings.defer("table__checkpoint_json").order_by("-table__active_at", "pk")


def totals_of(player_id: str) -> list[Performance]:
    """One for each name, since friends who share a screen share a player. The most played come first."""
    sums: Iterable[Any] = (
        _played(_counted(player_id))
        .values("name")
        .annotate(
            **{f"total_{field}": Sum(field) for field in TALLY},
            **{f"total_{field}": Sum(f"scorecard__{field}", default=0) for field in gradebook.SUMMED},
        )
    )
    totals = [
        Performance(
            Standing(name=row["name"], **{field: row[f"total_{field}"] for field in TALLY}),
            Scorecard(**{field: row[f"total_{field}"] for field in gradebook.SUMMED}),
        )
        for row in sums
    ]
    by_name: defaultdict[str, list[Performance]] = defaultdict(list)
    for total in sorted(totals, key=lambda total: -total.hands):
        by_name[names.fold(total.standing.name)].append(total)
    return sorted(map(added_up, by_name.values()), key=lambda total: -total.hands)


def added_up(parts: Sequence[Performance]) -> Performance:
    """Under the first one's name and face. The result is not to be saved."""
    standing = copy(parts[0].standing)
    card = copy(max((part.card for part in parts), key=lambda card: card.worst_mistake_tenths))
    for field in TALLY:
        setattr(standing, field, sum(getattr(part.standing, field) for part in parts))
    for field in gradebook.SUMMED:
        setattr(card, field, sum(getattr(part.card, field) for part in parts))
    card.highlights = [highlight for part in parts for highlight in part.card.highlights]
    return Performance(standing, card, tuple(part.standing.number for part in parts[1:]))


def catch_up_tables(performances: Sequence[Performance]) -> int | None:
    """Ask for the ungraded rounds at these performances' tables to be graded.

    Returns the percentage done, or None if all are graded.
    """
    lagging = {each.standing.table_id for each in performances if each.card.hands < each.hands}
    return _catch_up(sorted(lagging), performances)


def catch_up_player(player_id: str, totals: Sequence[Performance]) -> int | None:
    lagging = (
        _counted(player_id)
        .alias(ungraded=HANDS_PLAYED - Coalesce("scorecard__hands", 0))
        .filter(ungraded__gt=0)
    )
    return _catch_up(list(lagging.values_list("table_id", flat=True)), totals)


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


def _is_same_person(one: Standing, other: Standing) -> bool:
    """Someone who changed browser can have two standings at a table, under one name."""

    def players_of(standing: Standing) -> set[str]:
        return {each.merged_into_id or each.pk for each in (standing.player, standing.first_player) if each}

    return names.fold(one.name) == names.fold(other.name) and bool(players_of(one) & players_of(other))


def _played(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    return standings.exclude(Q(wins=0, pushes=0, losses=0)).select_related("scorecard")


def _counted(player_id: str) -> QuerySet[Standing]:
    return standings_in_record_of(player_id).filter(table__practice=False)
