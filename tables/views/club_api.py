"""The JSON routes for clubs, as docs/protocol.md describes them."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import limits, links
from tables.clubs import membership, standings
from tables.engine.commands import Face
from tables.identity import address_of, introduces_player, player_id
from tables.live import gateway
from tables.models import Club
from tables.tournaments.formats import DEFAULT_ROUNDS
from tables.views.lobby import HOSTING_RULES
from tables.views.lookup import club_or_404
from tables.views.refusals import json_response, read_json, refusing_in_json


class NewClub(msgspec.Struct):
    name: str
    member_name: str


class NewMember(msgspec.Struct):
    name: str
    face: Face | None = None


@require_POST
@introduces_player
@refusing_in_json
def create(request: HttpRequest) -> HttpResponse:
    wanted = read_json(request, NewClub)
    gateway.charge(limits.CLUBS_PER_ADDRESS, address_of(request))
    club = membership.found(
        wanted.name, player_id(request), wanted.member_name, None, HOSTING_RULES, DEFAULT_ROUNDS
    )
    return json_response(
        {"code": club.code, "url": links.absolute_url(request, club.get_absolute_url())}, 201
    )


@require_safe
@never_cache
@refusing_in_json
def season(request: HttpRequest, code: str) -> HttpResponse:
    return _season_of(club_or_404(code, player_id(request)))


@require_POST
@introduces_player
@refusing_in_json
def join(request: HttpRequest, code: str) -> HttpResponse:
    club, wanted = club_or_404(code, player_id(request)), read_json(request, NewMember)
    gateway.charge(limits.EDITS_PER_ADDRESS, address_of(request))
    membership.join(club.pk, player_id(request), wanted.name, wanted.face)
    return _season_of(club)


def _season_of(club: Club) -> HttpResponse:
    members = [
        {"player": line.member.player_id, "name": line.member.name, "face": line.member.face}
        | {"points": line.points, "tournaments": line.tournaments, "wins": line.wins}
        for line in standings.of_season(club)
    ]
    return json_response({"name": club.name, "season": club.season, "members": members})
