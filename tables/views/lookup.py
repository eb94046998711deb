"""Finding the table, tournament or round that an address names."""

from django.http import Http404

from tables.engine.checkpoints import checkpoint_of
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES, NoSuchTournament
from tables.live.tournaments import gateway as tournaments
from tables.models import Table
from tables.models.codes import find_code
from tables.tournaments.state import Tournament

MAX_ROUND_DIGITS = 18  # any more could overflow the database's integers


def table_or_404(code: str) -> Table:
    table = Table.objects.with_code(code).first()
    if table is None:
        raise Http404("There is no such table.")
    return table


def playable_table_or_404(code: str) -> Table:
    """The table's row.

    If the database is down, an unsaved row made from Redis, so that players can still refresh.
    """
    try:
        return table_or_404(code)
    except DATABASE_OUTAGES:
        stand_in = Table(code=find_code(code) or "")
        stand_in.take(checkpoint_of(gateway.read(stand_in.code)))
        return stand_in


def tournament_or_404(code: str) -> Tournament:
    """This works while the database is down, so that players can still refresh."""
    return tournaments.read(tournament_code(code))


def tournament_code(typed: str) -> str:
    code = find_code(typed)
    if code is None:
        raise NoSuchTournament
    return code


def round_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= MAX_ROUND_DIGITS else None
