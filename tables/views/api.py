"""The JSON routes of docs/protocol.md."""

import logging
import re
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import limits, links
from tables.engine import view
from tables.engine.refusal import Refusal
from tables.engine.rules import DEFAULT_PRESET, matching_preset, preset_rules, with_options
from tables.identity import address_of, introduces_player, player_id
from tables.live import gateway
from tables.models import SetAsideRecord
from tables.views.lookup import named_club, playable_table_or_404, round_number, table_or_404
from tables.views.refusals import json_response, read_json, refusing_in_json

PAGE_SIZE = 100
SWITCHES = {"true": True, "false": False}
logger = logging.getLogger(__name__)

NUMBER = re.compile(r"[0-9]{1,12}")


class NewTable(msgspec.Struct):
    name: str = ""
    preset: str = DEFAULT_PRESET
    rules: dict[str, Any] = {}
    listed: bool = False
    cards: list[str] = []
    gathering: bool = False
    club: str | None = None


@require_POST
@introduces_player
@refusing_in_json
def create_table(request: HttpRequest) -> HttpResponse:
    wanted = read_json(request, NewTable)
    rules = with_options(preset_rules(wanted.preset), wanted.rules)
    gateway.charge(limits.TABLES_PER_ADDRESS, address_of(request))
    table = gateway.create_table(
        host=player_id(request),
        name=wanted.name,
        rules=rules,
        listed=wanted.listed,
        cards=wanted.cards,
        gathering=wanted.gathering,
        club=named_club(wanted.club, player_id(request)),
    )
    url = links.absolute_url(request, table.get_absolute_url())
    return json_response({"code": table.code, "url": url}, 201)


@require_safe
@refusing_in_json
def rounds(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    rows = list(table.rounds.filter(number__gt=_after(request)).order_by("number")[: PAGE_SIZE + 1])
    return json_response(
        {
            "rounds": [view.recorded_round(row.record) for row in rows[:PAGE_SIZE]],
            "more": len(rows) > PAGE_SIZE,
            "gaps": SetAsideRecord.objects.filter(table_code=table.code).count(),
        }
    )


@require_safe
@refusing_in_json
def shoes(request: HttpRequest, code: str) -> HttpResponse:
    retired = table_or_404(code).shoes.filter(round_number__gt=_after(request))
    rows = list(retired.order_by("round_number")[: PAGE_SIZE + 1])
    listed = [view.retired_shoe(row.retired) for row in rows[:PAGE_SIZE]]
    return json_response({"shoes": listed, "more": len(rows) > PAGE_SIZE})


@require_POST
@refusing_in_json
def begin_move(request: HttpRequest, code: str) -> HttpResponse:
    table, player = playable_table_or_404(code), player_id(request)
    gateway.charge(limits.MOVES_PER_PLAYER, player)
    token, move = gateway.begin_seat_transfer(table.code, player)
    url = links.absolute_url(request, reverse("move", args=[token]))
    return json_response({"url": url, "qr": links.qr_data_uri(url), "expires_at": move.expires_ms}, 201)


@require_safe
@refusing_in_json
def edge(request: HttpRequest) -> HttpResponse:
    options = {name: option_value(str(text)) for name, text in request.GET.items() if name != "preset"}
    rules = with_options(preset_rules(request.GET.get("preset", DEFAULT_PRESET)), options)
    # Every lobby visit asks about a preset, and a mere visit must store nothing, not even a count.
    if matching_preset(rules) is None:
        gateway.charge(limits.ANALYSES_PER_ADDRESS, address_of(request))
    return json_response({"house_edge": -gateway.strategy(rules).player_edge})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Healthy if Redis can be used.

    Seated players can play without the database, so its outage must not take a server out of service.
    """
    reachable = {"redis": gateway.redis_is_reachable(), "database": gateway.database_takes_writes()}
    return json_response(reachable, 200 if reachable["redis"] else 503)


@never_cache
def socket_without_upgrade(request: HttpRequest, route: str) -> HttpResponse:
    """A socket's address, asked for as a page. With a socket's key, a proxy has dropped its `Upgrade`."""
    if "Sec-WebSocket-Key" in request.headers:
        logger.warning(
            "A socket arrived without its Upgrade header, so nobody can play. "
            "The proxy must pass on Upgrade and Connection: see docs/hosting.md."
        )
    return json_response({"error": "bad_message", "message": "This address is for a WebSocket."}, 426)


def _after(request: HttpRequest) -> int:
    after = round_number(request.GET.get("after", "0"))
    if after is None:
        raise Refusal("bad_message", gettext_noop("“after” must be a round number."))
    return after


def option_value(text: str) -> object:
    return int(text) if NUMBER.fullmatch(text) else SWITCHES.get(text, text)
