"""From the start through the heats and the finals to the end, and what each stage's tables are told."""

import hashlib

from tables.engine.commands import OPERATOR, Start, SyncContest
from tables.engine.deadlines import CLOCK_TOLERANCE_MS
from tables.engine.records import Checkpoint
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import MAX_SEATS
from tables.engine.state import Contest, Contestant, Setup
from tables.tournaments import commands, formats, places
from tables.tournaments.change import Change
from tables.tournaments.places import Ranking
from tables.tournaments.state import Phase, Stage, StageTable, Tournament

ABANDONED_GATHERING_MS = 7 * 24 * 3_600_000
ABANDONED_PAUSE_MS = 24 * 3_600_000


def start(change: Change, command: Start) -> None:
    tournament = change.tournament
    if tournament.phase != "gathering":
        return
    if len(tournament.entrants) < formats.MIN_ENTRANTS:
        raise Refusal(
            "not_allowed",
            gettext_noop("A tournament needs at least two entrants. Add a bot, or invite a friend."),
        )
    seed = change.new_code()
    drawn = sorted(
        (entrant.entry for entrant in tournament.entrants),
        key=lambda entry: hashlib.sha256(f"{seed} {entry}".encode()).digest(),
    )
    _open(change, "heats" if len(drawn) > MAX_SEATS else "finals", places.cut_into_tables(drawn))


def advance(change: Change, command: commands.Advance) -> None:
    tournament = change.tournament
    for table in tournament.tables:
        table.result = table.result or command.results.get(table.code)
    if tournament.resume_ms is not None and tournament.resume_ms <= change.now_ms:
        tournament.paused_by = tournament.resume_ms = None
    is_due = (due_ms := deadline_ms(tournament)) is not None and due_ms <= change.now_ms
    is_played = tournament.is_running and all(table.result for table in tournament.tables)

    if is_played and tournament.phase == "finals":
        _finish(tournament)
    elif tournament.phase == "gathering" or tournament.paused_by:
        if is_due:
            _end(tournament, "cancelled")
            tournament.cancelled_by = "expiry"
    elif is_played and is_due:
        _open(change, "finals", Ranking(tournament).finals())
    elif is_played and (tournament.break_ends_ms is None or is_break_overlong(tournament, change.now_ms)):
        tournament.break_ends_ms = change.now_ms + formats.BREAK_MS


def cancel(change: Change, command: commands.Cancel) -> None:
    if change.player not in (change.tournament.owner, OPERATOR):
        raise Refusal("not_allowed", gettext_noop("Only the tournament's owner can cancel it."))
    _end(change.tournament, "cancelled")
    change.tournament.cancelled_by = "operator" if change.player == OPERATOR else "host"


def is_break_overlong(tournament: Tournament, now_ms: int) -> bool:
    """It is if the clock has been set back since the break began."""
    return (tournament.break_ends_ms or 0) > now_ms + formats.BREAK_MS + CLOCK_TOLERANCE_MS


def deadline_ms(tournament: Tournament) -> int | None:
    """When the break or a pause ends, or a tournament that nobody carries on with is given up."""
    if tournament.phase == "gathering":
        return tournament.changed_ms + ABANDONED_GATHERING_MS
    if tournament.paused_by:
        return tournament.resume_ms or tournament.changed_ms + ABANDONED_PAUSE_MS
    return tournament.break_ends_ms


def first_checkpoint(tournament: Tournament, table: StageTable) -> Checkpoint:
    entrants = {entrant.entry: entrant for entrant in tournament.entrants}
    lineup = tuple(
        Contestant(entry=each.entry, player=each.player, name=each.name, face=each.face, bot=each.bot)
        for each in (entrants[entry] for entry in table.entries)
    )
    heats = tournament.current_tables if table.stage == "heats" else []
    contest = Contest(
        organiser=tournament.code,
        rounds=tournament.rounds,
        lineup=lineup,
        good_places=len(heats[0].entries) // len(heats) if heats else 1,
    )
    setup = Setup(
        rules=tournament.rules, name=tournament.name, rounds_left=tournament.rounds, contest=contest
    )
    return Checkpoint(setup=setup)


def sync_command(tournament: Tournament) -> SyncContest:
    return SyncContest(
        version=tournament.version,
        players={entrant.entry: entrant.player for entrant in tournament.remaining},
        muted=tuple(tournament.silenced),
        paused_by=tournament.paused_by,
        cancelled=tournament.phase == "cancelled",
        barred=tuple((person.player, person.name) for person in tournament.barred),
    )


def _open(change: Change, stage: Stage, lineups: list[list[int]]) -> None:
    tournament = change.tournament
    if not lineups:  # Everyone has been removed.
        _finish(tournament)
        return
    tournament.phase, tournament.break_ends_ms = stage, None
    tournament.tables += [
        StageTable(code=change.new_code(), stage=stage, number=number, entries=entries)
        for number, entries in enumerate(lineups, 1)
    ]


def _finish(tournament: Tournament) -> None:
    placed = Ranking(tournament).places()
    for entrant in tournament.entrants:
        entrant.place = placed[entrant.entry]
    _end(tournament, "finished")


def _end(tournament: Tournament, phase: Phase) -> None:
    tournament.phase = phase
    tournament.paused_by = tournament.resume_ms = tournament.break_ends_ms = None
