"""Finding the table, tournament, club or round that an address names."""

from collections.abc import Sequence

from django.db.models import Q
from django.http import Http404

from tables.clubs.membership import NoSuchClub
from tables.engine.checkpoints import checkpoint_of
from tables.engine.refusal import Refusal, gettext_noop
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES, NoSuchTournament
from tables.live.tournaments import gateway as tournaments
from tables.models import Club, FormerClubCode, Member, Table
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


def find_club(codes: Sequence[str], player: str) -> Club | None:
    """A link that has been replaced works for members only. To others it is as if it never existed."""
    former = FormerClubCode.objects.filter(code__in=codes, club__in=Club.objects.of_player(player))
    return Club.objects.filter(Q(code__in=codes) | Q(pk__in=former.values("club"))).first()


def club_or_404(code: str, player: str) -> Club:
    club = find_club([find_code(code) or ""], player)
    if club is None:
        raise NoSuchClub
    return club


def member_of(club: Club, player: str) -> Member:
    member = club.members.filter(player_id=player, has_left=False).first()
    if member is None:
        raise Refusal("not_allowed", gettext_noop("Only a member of the club can do that."))
    return member


def named_club(code: str | None, player: str) -> Club | None:
    """For a new table or tournament that is to be a club's."""
    if code is None:
        return None
    club = find_club([find_code(code) or ""], player)
    if club is None:
        raise Refusal("not_allowed", gettext_noop("Only a member of the club can do that."))
    member_of(club, player)
    return club


def round_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= MAX_ROUND_DIGITS else None
