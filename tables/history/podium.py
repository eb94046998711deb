"""What a finished tournament's page shows: the places, each table's stacks, and who played best."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Max, Min

from tables import labels
from tables.engine.money import tenths
from tables.history import scores
from tables.history.chart import Chart, chart_of
from tables.models import Table
from tables.tournaments.places import Ranking
from tables.tournaments.state import Entrant, StageTable, Tournament


class Place(NamedTuple):
    entrant: Entrant
    stack_tenths: int
    table_label: str  # empty for someone who was removed


class PlayedTable(NamedTuple):
    code: str
    label: str
    chart: Chart | None  # None for a heat, or if no round was played


class Podium(NamedTuple):
    places: list[Place]
    finals: list[PlayedTable]
    heats: list[PlayedTable]
    sharpest: scores.Performance | None
    graded_percent: int | None  # None once every round has been graded

    @property
    def has_tie(self) -> bool:
        results = [(place.table_label, place.stack_tenths) for place in self.places if place.table_label]
        return len(set(results)) < len(results)


def podium_of(tournament: Tournament) -> Podium:
    rows = Table.objects.filter(tournament__code=tournament.code).annotate(
        first_round=Min("rounds__number"), last_round=Max("rounds__number")
    )
    by_code = {row.code: row for row in rows.defer("checkpoint_json")}
    performances = scores.performances_in(list(by_code.values()))
    played = {
        stage: [
            _played(tournament, table, by_code[table.code], performances)
            for table in tournament.tables
            if table.stage == stage
        ]
        for stage in ("finals", "heats")
    }
    return Podium(
        places=_places(tournament),
        finals=played["finals"],
        heats=played["heats"],
        sharpest=scores.sharpest(_summed_by_name(performances)),
        graded_percent=scores.catch_up_tables(performances),
    )


def _places(tournament: Tournament) -> list[Place]:
    ranking = Ranking(tournament)
    table_labels = {
        entry: labels.stage_table(table.stage, table.number)
        for table, order in zip(tournament.current_tables, ranking.by_table, strict=True)
        for entry in order
    }
    return [
        Place(entrant, ranking.stack_tenths(entrant.entry), table_labels.get(entrant.entry, ""))
        for entrant in sorted(tournament.entrants, key=lambda entrant: entrant.place or 0)
    ]


def _played(
    tournament: Tournament, table: StageTable, row: Table, performances: list[scores.Performance]
) -> PlayedTable:
    places = {entrant.name: entrant.place or 0 for entrant in tournament.entrants}
    standings = [each.standing for each in performances if each.standing.table_id == row.pk]
    standings.sort(key=lambda standing: places[standing.name])
    first, last = row.first_round, row.last_round  # type: ignore[attr-defined]
    chart = None
    if table.stage == "finals" and standings and first:
        chart = chart_of(row, standings, first, last, start_tenths=tenths(tournament.rules.starting_stack))
    return PlayedTable(table.code, labels.stage_table(table.stage, table.number), chart)


def _summed_by_name(performances: list[scores.Performance]) -> list[scores.Performance]:
    """An entrant's heat and final together. Names are unique in a tournament, and fixed once it starts."""
    by_name: defaultdict[str, list[scores.Performance]] = defaultdict(list)
    for performance in performances:
        by_name[performance.standing.name].append(performance)
    return [scores.added_up(theirs) for theirs in by_name.values()]
