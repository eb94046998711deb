"""The audit's checks of a tournament against its tables' rows and ledgers."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from tables.clubs import points
from tables.engine.money import tenths
from tables.models import Entrant, Finish, LedgerEntry
from tables.models import Tournament as TournamentRow
from tables.operations.audit_history import Discrepancy
from tables.tournaments.places import Ranking
from tables.tournaments.state import Stacks, StageTable, Tournament


def check(row: TournamentRow) -> Iterator[Discrepancy]:
    """Call this inside one database snapshot."""
    try:
        tournament = row.state
    except msgspec.DecodeError as error:
        yield Discrepancy(row.code, "tournament", f"its state cannot be read: {error}")
        return
    problems = [*_row_problems(row, tournament), *_seating_problems(tournament)]
    for problem in problems or [*_result_problems(tournament), *_points_problems(row, tournament)]:
        yield Discrepancy(row.code, "tournament", problem)


def _row_problems(row: TournamentRow, tournament: Tournament) -> Iterator[str]:
    def fields(entrant: Entrant) -> tuple[object, ...]:
        return entrant.entry, entrant.player_id, entrant.name, entrant.place

    copies = [fields(Entrant.copy_of(row, entrant)) for entrant in tournament.entrants]
    if [fields(entrant) for entrant in row.entrants.order_by("entry")] != copies:
        yield "its entrants' rows differ from its state"
    if set(row.tables.values_list("code", flat=True)) != {table.code for table in tournament.tables}:
        yield "its tables' rows differ from its state"


def _seating_problems(tournament: Tournament) -> Iterator[str]:
    for stage in sorted({table.stage for table in tournament.tables}):
        seated = [entry for table in tournament.tables if table.stage == stage for entry in table.entries]
        for entrant in tournament.entrants:
            seats = seated.count(entrant.entry)
            if seats > 1 or (seats == 0 and entrant.entry not in tournament.removed):
                yield f"{entrant.name} has {seats} seats in the {stage}"


def _result_problems(tournament: Tournament) -> Iterator[str]:
    for table in tournament.tables:
        if table.result and table.result != _stacks_in_ledger(tournament, table):
            yield f"its result for table {table.code} differs from that table's ledger"
    places = Ranking(tournament).places() if tournament.phase == "finished" else {}
    for entrant in tournament.entrants:
        if entrant.place != places.get(entrant.entry):
            yield f"{entrant.name} has place {entrant.place}, but has earned {places.get(entrant.entry)}"


def _points_problems(row: TournamentRow, tournament: Tournament) -> Iterator[str]:
    earned = points.by_entry(tournament) if tournament.phase == "finished" else {}
    by_place = {entrant.place: earned.get(entrant.entry) for entrant in tournament.entrants}
    for finish in Finish.objects.filter(evening__tournament=row).select_related("member"):
        if finish.points != by_place.get(finish.place):
            yield f"{finish.member.name} has {finish.points} club points for place {finish.place}"


def _stacks_in_ledger(tournament: Tournament, table: StageTable) -> Stacks:
    by_seat: defaultdict[int, list[int]] = defaultdict(lambda: [tenths(tournament.rules.starting_stack)])
    rounds = LedgerEntry.objects.filter(table__code=table.code, kind=LedgerEntry.Kind.ROUND)
    for seat, amount_tenths in rounds.order_by("version").values_list("sitting__seat", "amount_tenths"):
        by_seat[seat].append(by_seat[seat][-1] + amount_tenths)
    return {entry: tuple(by_seat[seat][1:]) for seat, entry in enumerate(table.entries)}
