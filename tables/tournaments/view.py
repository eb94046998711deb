"""What leaves the server of a tournament. docs/protocol.md describes each field.

Stacks are as of each table's last settled round, so nothing here can depend on a sealed bet.
"""

from collections.abc import Collection, Mapping

from tables.engine import view
from tables.engine.change import Json
from tables.engine.money import chips, tenths
from tables.engine.rules import matching_preset
from tables.tournaments import formats
from tables.tournaments.places import Ranking
from tables.tournaments.state import Entrant, Progress, StageTable, Tournament

# The next step normally follows within a second or two. After this long, players are told that it is late.
LATE_MS = 5000


def describe(
    tournament: Tournament, progress: Mapping[str, Progress], connected: Collection[str], now_ms: int
) -> Json:
    """`progress` is by table code, for the tables that have no result yet."""
    ranking = Ranking(tournament, progress)
    finals = ranking.finals() if tournament.phase == "heats" else []
    return {
        "code": tournament.code,
        "name": tournament.name,
        "phase": tournament.phase,
        "host": tournament.host,
        "owner": tournament.owner,
        "rounds": tournament.rounds,
        "preset": matching_preset(tournament.rules),
        "rules": view.rules(tournament.rules),
        "minutes": formats.usual_minutes(len(tournament.entrants), tournament.rounds),
        "paused_by": tournament.paused_by,
        "resumes_at": tournament.resume_ms,
        "cancelled_by": tournament.cancelled_by,
        "break_ends_at": tournament.break_ends_ms,
        "delayed": _is_delayed(tournament, progress, now_ms),
        "rematch": tournament.rematch,
        "playing_again": tournament.playing_again,
        "muted": tournament.muted,
        "barred": [{"player": each.player, "name": each.name} for each in tournament.barred],
        "guests": [
            {"player": each.player, "name": each.name, "face": each.face} for each in tournament.guests
        ],
        "connected": sorted(connected),
        "tables": [_table(table, ranking, progress.get(table.code)) for table in tournament.current_tables],
        "entrants": [_entrant(tournament, entrant, ranking, finals) for entrant in tournament.entrants],
    }


def _table(table: StageTable, ranking: Ranking, progress: Progress | None) -> Json:
    return {
        "code": table.code,
        "stage": table.stage,
        "number": table.number,
        "played": max(len(ranking.stacks[entry]) for entry in table.entries),
        "finished": bool(table.result or (progress and progress.finished_ms)),
    }


def _entrant(tournament: Tournament, entrant: Entrant, ranking: Ranking, finals: list[list[int]]) -> Json:
    entry, stack_tenths = entrant.entry, ranking.stack_tenths(entrant.entry)
    shown: Json = {
        "player": entrant.player,
        "name": entrant.name,
        "face": entrant.face,
        "bot": entrant.bot,
        "stack": chips(stack_tenths),
        "place": entrant.place,
        "removed": entry in tournament.removed,
        "out": stack_tenths < tenths(tournament.rules.min_bet),
        "final": next((number for number, entries in enumerate(finals, 1) if entry in entries), None),
        **dict.fromkeys(("table", "seat", "rank", "behind")),
    }
    for table, order in zip(tournament.current_tables, ranking.by_table, strict=True):
        if entry in order:
            to_beat = ranking.stack_to_beat_tenths(entry)
            shown |= {
                "table": table.code,
                "seat": table.entries.index(entry),
                "rank": order.index(entry) + 1,
                "behind": None if to_beat is None else chips(to_beat - stack_tenths),
            }
    return shown


def _is_delayed(tournament: Tournament, progress: Mapping[str, Progress], now_ms: int) -> bool:
    """True if everything has been played, and the database has not yet let the tournament go on."""
    if not tournament.is_running or tournament.paused_by:
        return False
    if tournament.break_ends_ms is not None:
        return now_ms > tournament.break_ends_ms + LATE_MS
    unrecorded = [progress.get(table.code) for table in tournament.tables if not table.result]
    ends_ms = [each.finished_ms if each else None for each in unrecorded] or [tournament.changed_ms]
    return all(end_ms is not None and now_ms > end_ms + LATE_MS for end_ms in ends_ms)
