"""A tournament's row. Everything here is synchronous, and uses the database only.

A stage's tables are created in the transaction that opens the stage, so that happens exactly once. Results
are read from the tables' rows and never from Redis, so no later loss of Redis's data can change a place.
"""

from collections.abc import Callable, Collection
from datetime import datetime

from django.db import transaction

from tables.clubs import evenings
from tables.engine.commands import OPERATOR, Command, PlayAgain
from tables.engine.state import FORMAT
from tables.live.errors import NoSuchTournament, Unavailable
from tables.live.wall_time import as_datetime, now_ms
from tables.models import Club, Entrant, Player, Table
from tables.models import Tournament as TournamentRow
from tables.models.codes import new_code
from tables.tournaments import stages, transitions
from tables.tournaments.commands import Advance
from tables.tournaments.state import Progress, Stacks, Tournament


@transaction.atomic
def create(tournament: Tournament, club: Club | None = None) -> TournamentRow:
    row = TournamentRow()
    _save(row, None, tournament)
    evenings.add(club, row)
    return row


def load(code: str) -> Tournament:
    return _state(TournamentRow.objects.filter(code=code).first())


@transaction.atomic
def apply(code: str, command: Command, player: str) -> Tournament:
    return _apply(*_locked(code), command, player)


@transaction.atomic
def advance(code: str) -> Tournament:
    row, tournament = _locked(code)
    return _apply(row, tournament, Advance(recorded_results(row)), OPERATOR)


@transaction.atomic
def rematch(code: str, successor_of: Callable[[Tournament], Tournament], club: Club | None) -> str:
    """The code of the tournament's rematch, which is created if this is the first request for it."""
    row, tournament = _locked(code)
    if tournament.rematch is None:
        created = create(successor_of(tournament), club)
        _apply(row, tournament, PlayAgain(created.code, everyone=False), OPERATOR)
        return created.code
    return tournament.rematch


def recorded_results(row: TournamentRow) -> dict[str, Stacks]:
    setups = {table.code: table.checkpoint.setup for table in row.tables.all()}
    return {
        code: Progress.of(setup.contest).stacks
        for code, setup in setups.items()
        if setup.contest and (setup.contest.finished_ms or setup.closed)
    }


def versions(codes: Collection[str]) -> dict[str, int]:
    return dict(TournamentRow.objects.filter(code__in=codes).values_list("code", "version"))


def due_codes() -> list[str]:
    return list(
        TournamentRow.objects.filter(due_at__lte=as_datetime(now_ms())).values_list("code", flat=True)
    )


def open_table_codes(code: str) -> list[str]:
    return list(Table.objects.filter(tournament__code=code, closed=False).values_list("code", flat=True))


def _locked(code: str) -> tuple[TournamentRow, Tournament]:
    row = TournamentRow.objects.select_for_update().filter(code=code).first()
    tournament = _state(row)
    assert row
    return row, tournament


def _state(row: TournamentRow | None) -> Tournament:
    if row is None:
        raise NoSuchTournament
    tournament = row.state
    if tournament.format > FORMAT:
        raise Unavailable
    return tournament


def _apply(row: TournamentRow, before: Tournament, command: Command, player: str) -> Tournament:
    after = transitions.apply(before, command, player, now_ms(), new_code)
    if after is not before:
        _save(row, before, after)
    elif row.due_at != (due_at := _due_at(row, after)):
        TournamentRow.objects.filter(pk=row.pk).update(due_at=due_at)
    return after


def _save(row: TournamentRow, before: Tournament | None, after: Tournament) -> None:
    people = {after.owner, *(entrant.player for entrant in after.entrants if not entrant.bot)}
    Player.objects.bulk_create(
        [Player(id=each) for each in sorted(filter(None, people))], ignore_conflicts=True
    )
    row.take(after)
    if not (before and before.is_over):  # Once it is over, this stays the time at which it ended.
        row.active_at = as_datetime(after.changed_ms)
    row.due_at = _due_at(row, after)
    row.save()
    if before is None or before.entrants != after.entrants:
        row.entrants.all().delete()
        Entrant.objects.bulk_create(Entrant.copy_of(row, entrant) for entrant in after.entrants)
    for opened in after.tables[len(before.tables) if before else 0 :]:
        table = Table(code=opened.code, tournament=row, stage=opened.stage, stage_number=opened.number)
        table.take(stages.first_checkpoint(after, opened))
        table.save()
    if after.phase == "finished" and before and before.phase != "finished":
        evenings.award_points(row)


def _due_at(row: TournamentRow, tournament: Tournament) -> datetime | None:
    if tournament.is_running or (tournament.tables and row.tables.filter(closed=False).exists()):
        return as_datetime(0)  # Always, whatever the clock is set to.
    deadline_ms = stages.deadline_ms(tournament)
    return None if deadline_ms is None else as_datetime(deadline_ms)
