"""A tournament's one link: the gathering, the standings and the podium. Also its TV view and its QR code."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables import labels, limits
from tables.clubs import standings
from tables.engine.rules import DEFAULT_PRESET, MAX_SEATS
from tables.engine.state import Person
from tables.history.podium import podium_of
from tables.identity import address_of, introduces_player, own_ids, player_id
from tables.links import absolute_url, qr_svg
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES
from tables.live.tournaments import gateway as tournaments
from tables.models import Club
from tables.models import Tournament as TournamentRow
from tables.models.ledger import faces_by_name
from tables.models.tournament import title_of
from tables.tournaments import formats
from tables.tournaments.state import Tournament
from tables.views import page_context
from tables.views.lobby import remembered_face, remembered_name
from tables.views.lookup import tournament_or_404
from tables.views.refusals import refusing_in_html
from tables.views.resent_forms import creating_once


@introduces_player
@refusing_in_html
@creating_once
def host(request: HttpRequest) -> HttpResponse:
    """With the defaults. A host whose name is known is entered too."""
    if request.method != "POST":
        return redirect("lobby")  # Switching language on a refusal's page comes back as a GET.
    player = player_id(request)
    gateway.charge(limits.TOURNAMENTS_PER_ADDRESS, address_of(request))
    faces = faces_by_name(player)
    name = remembered_name(request, faces)
    is_named = name and name != str(labels.DEFAULT_NAME)
    entrants = (
        [Person(player=player, name=name, face=remembered_face(request, faces, name))] if is_named else []
    )
    rules = formats.rules_for(DEFAULT_PRESET, {})
    return redirect(tournaments.create(host=player, rules=rules, entrants=entrants))


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(code)
    if own_table := _table_awaiting(tournament, player_id(request)):
        return redirect("table", own_table)
    database_is_up = gateway.database_is_reachable()
    choices = page_context.profile_choices(request, database_is_up=database_is_up)
    if database_is_up:
        with suppress(*DATABASE_OUTAGES):
            choices |= _club_context(request, tournament)
    return render(request, "tournament/page.html", _context(request, tournament) | choices)


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def tv_page(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "tournament/tv.html", _context(request, tournament_or_404(code)))


@require_safe
@refusing_in_html
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    url = absolute_url(request, reverse("tournament", args=[tournament_or_404(code).code]))
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")


def _club_context(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """A rematch, or a table's tournament, can begin while the club has another gathering."""
    offer = page_context.club_offer(request, TournamentRow.objects.get(code=tournament.code))
    club = offer.get("own_club")
    if not isinstance(club, Club) or tournament.phase != "gathering":
        return offer
    first = standings.first_gathering(club)
    return offer | {"earlier_gathering": first if first and first.code != tournament.code else None}


def _table_awaiting(tournament: Tournament, player: str) -> str | None:
    """Where the player still has rounds to play. static/js/tournament/feed.js gives the same."""
    if not (tournament.is_running and tournament.entrant_of(player)):
        return None
    shown = tournaments.describe(tournament)
    own = next(entrant for entrant in shown["entrants"] if entrant["player"] == player)
    is_playing = any(table["code"] == own["table"] and not table["finished"] for table in shown["tables"])
    return own["table"] if is_playing and not own["out"] else None


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    return page_context.invitation(request, "tournament", tournament.code) | {
        "tournament": tournament,
        "tournament_code": tournament.code,
        "title": title_of(tournament),
        "preview_text": _preview_text(tournament),
        "podium": podium_of(tournament) if tournament.phase == "finished" else None,
        "viewer_ids": own_ids(request),
        "labels": labels.FOR_SCRIPTS,
        "round_choices": range(formats.MIN_ROUNDS, formats.MAX_ROUNDS + 1),
        "limits": {"seats": MAX_SEATS, "fewest": formats.MIN_ENTRANTS, "most": formats.MAX_ENTRANTS},
    }


def _preview_text(tournament: Tournament) -> str:
    if tournament.phase == "gathering":
        return gettext("Enter this blackjack tournament with just a name. Play money, no sign-up.")
    if tournament.phase == "cancelled":
        return gettext("This tournament was cancelled.")
    if tournament.is_running:
        return gettext("This blackjack tournament is being played. Watch it live.")
    winner, second = sorted(tournament.entrants, key=lambda entrant: entrant.place or 0)[:2]
    template = gettext("%(winner)s won this blackjack tournament of %(count)s players, ahead of %(second)s.")
    return template % {"winner": winner.name, "second": second.name, "count": len(tournament.entrants)}
