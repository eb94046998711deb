"""The JSON routes for tournaments, as docs/protocol.md describes them."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import limits, links
from tables.clubs import evenings
from tables.engine import legality, state
from tables.engine.commands import OPERATOR, Adjourn, Command, Start
from tables.engine.refusal import Refusal
from tables.engine.rules import DEFAULT_PRESET
from tables.identity import address_of, introduces_player, player_id
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.live.tournaments import gateway as tournaments
from tables.tournaments import formats
from tables.tournaments.commands import Enter
from tables.views.lookup import named_club, table_or_404, tournament_code, tournament_or_404
from tables.views.refusals import json_response, read_json, refusing_in_json


class NewTournament(msgspec.Struct):
    name: str = ""
    preset: str = DEFAULT_PRESET
    rules: dict[str, Any] = {}
    rounds: int = formats.DEFAULT_ROUNDS
    club: str | None = None


@require_POST
@introduces_player
@refusing_in_json
def create(request: HttpRequest) -> HttpResponse:
    wanted = read_json(request, NewTournament)
    rules = formats.rules_for(wanted.preset, wanted.rules)
    gateway.charge(limits.TOURNAMENTS_PER_ADDRESS, address_of(request))
    player = player_id(request)
    club = named_club(wanted.club, player)
    row = tournaments.create(host=player, name=wanted.name, rules=rules, rounds=wanted.rounds, club=club)
    return _link_to(request, row.code, 201)


@require_safe
@never_cache
@refusing_in_json
def standings(request: HttpRequest, code: str) -> HttpResponse:
    return json_response(tournaments.describe(tournament_or_404(code)))


@require_POST
@introduces_player
@refusing_in_json
def enter(request: HttpRequest, code: str) -> HttpResponse:
    return _change(request, code, read_json(request, Enter))


@require_POST
@refusing_in_json
def start(request: HttpRequest, code: str) -> HttpResponse:
    return _change(request, code, Start())


@require_POST
@refusing_in_json
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    """Each browser asks for itself, so that nobody who has gone home is entered."""
    ended = tournament_or_404(code)
    _charge_for_a_change(request)
    club = None
    if ended.rematch is None:
        club = evenings.club_for_next(ended.code, player_id(request), ended.owner)
        gateway.charge(limits.TOURNAMENTS_PER_ADDRESS, address_of(request))
    return _link_to(request, tournaments.rematch(ended, player_id(request), club))


@require_POST
@refusing_in_json
def from_table(request: HttpRequest, code: str) -> HttpResponse:
    """Close a table, and enter everyone who is there in a new tournament of the same game."""
    table, player = gateway.read(table_or_404(code).code), player_id(request)
    if player != table.setup.owner:
        raise Refusal("not_allowed", gettext_noop("Only the table's owner can do that."))
    if table.setup.adjourned_to:
        return _link_to(request, table.setup.adjourned_to)
    club = evenings.club_for_next(table.code, player, table.setup.owner)
    gateway.charge(limits.TOURNAMENTS_PER_ADDRESS, address_of(request))
    rules = formats.usual_rules(table.rules)
    row = tournaments.create(
        host=player,
        name=table.setup.name,
        rules=rules,
        entrants=_present_at(table),
        muted=table.setup.muted,
        barred=table.setup.barred,
        club=club,
    )
    try:
        chosen = gateway.submit(table.code, Adjourn(row.code), OPERATOR).table.setup.adjourned_to
    except Refusal as refusal:
        if not isinstance(refusal, Unavailable):  # Otherwise the table may have been closed for it after all.
            row.delete()
        raise
    if chosen and chosen != row.code:  # A double tap, and the other request was first.
        row.delete()
        return _link_to(request, chosen)
    return _link_to(request, row.code, 201)


def _present_at(table: state.Table) -> list[state.Person]:
    """Each browser under its first name. A watcher without one gives it on arrival.

    Someone seated or queued counts even while offline, since their line may be back in a moment.
    """
    seated = [
        state.Person(player=seat.player, name=seat.name, face=table.standing_of(seat).shown_face)
        for seat in table.seats
        if not seat.bot
    ]
    queued = [guest for guest in table.guests if guest.queued]
    here = table.connected() | {person.player for person in (*seated, *queued)}
    people: dict[str, state.Person] = {}
    for person in (*seated, *table.setup.final_seats, *table.guests):
        if person.player in here and not legality.is_barred(table, person.player):
            people.setdefault(person.player, person)
    return list(people.values())


def _change(request: HttpRequest, code: str, command: Command) -> HttpResponse:
    _charge_for_a_change(request)
    changed = tournaments.submit(tournament_code(code), command, player_id(request))
    return json_response(tournaments.describe(changed))


def _charge_for_a_change(request: HttpRequest) -> None:
    gateway.charge(limits.TOURNAMENT_CHANGES_PER_PLAYER, player_id(request))
    gateway.charge(limits.TOURNAMENT_CHANGES_PER_ADDRESS, address_of(request))


def _link_to(request: HttpRequest, code: str, status: int = 200) -> HttpResponse:
    return json_response(
        {"code": code, "url": links.absolute_url(request, reverse("tournament", args=[code]))}, status
    )
