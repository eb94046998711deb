"""Starting a club's evening. Two members who tap at about the same time must not split it in two."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tables import limits
from tables.clubs import standings
from tables.engine.refusal import Refusal
from tables.engine.state import Person
from tables.identity import address_of, player_id
from tables.live import gateway
from tables.live.tournaments import gateway as tournaments
from tables.models import Club, Member, Tournament
from tables.tournaments import formats
from tables.tournaments.commands import Enter
from tables.views.lookup import club_or_404, member_of, round_number
from tables.views.refusals import refusing_in_html


@require_POST
@refusing_in_html
def start(request: HttpRequest, code: str) -> HttpResponse:
    club = club_or_404(code, player_id(request))
    member = member_of(club, player_id(request))
    if "tournament" in request.POST:
        return _start_tournament(request, club, member)
    return _open_table(request, club)


def _open_table(request: HttpRequest, club: Club) -> HttpResponse:
    """A large club may want a second table, but only after seeing the first. `seen` is the page's latest."""
    player, seen = player_id(request), round_number(request.POST.get("seen", ""))
    for evening in standings.being_played(club):
        if evening.table and seen is not None and evening.pk > seen:
            is_own = evening.table.checkpoint.setup.owner == player
            return redirect(evening.table if is_own else f"{club.get_absolute_url()}?opened")
    gateway.charge(limits.TABLES_PER_ADDRESS, address_of(request))
    return redirect(
        gateway.create_table(rules=club.rules, host=player, name=club.name, gathering=True, club=club)
    )


def _start_tournament(request: HttpRequest, club: Club, member: Member) -> HttpResponse:
    entrant = Person(player=player_id(request), name=member.name, face=member.face)
    if gathering := standings.first_gathering(club):
        return _enter(gathering, entrant)
    gateway.charge(limits.TOURNAMENTS_PER_ADDRESS, address_of(request))
    rules = formats.usual_rules(club.rules)
    return redirect(
        tournaments.create(
            host=entrant.player,
            name=club.name,
            rules=rules,
            rounds=club.rounds,
            entrants=[entrant],
            club=club,
        )
    )


def _enter(gathering: Tournament, entrant: Person) -> HttpResponse:
    """Whoever is refused, because it is full or their name is taken, still goes there."""
    if tournaments.read(gathering.code).entrant_of(entrant.player):
        return redirect(gathering)
    gateway.charge(limits.TOURNAMENT_CHANGES_PER_PLAYER, entrant.player)
    with suppress(Refusal):
        tournaments.submit(gathering.code, Enter(entrant.name, entrant.face), entrant.player)
    return redirect(f"{gathering.get_absolute_url()}?already")
