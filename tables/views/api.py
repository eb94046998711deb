"""The JSON routes of docs/protocol.md."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import limits, links
from tables.engine import view
from tables.engine.refusal import Refusal
from tables.engine.rules import DEFAULT_PRESET, preset_rules, with_options
from tables.identity import introduces_player, player_id
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES, NoSuchTable, Unavailable
from tables.live.runtime import Runtime
from tables.models import SetAsideRecord
from tables.protocol import BadMessage, explain
from tables.views.lookup import playable_table_or_404, table_or_404

P = ParamSpec("P")

PAGE_SIZE = 100
MAX_AFTER_DIGITS = 18
HTTP_ERRORS = {
    "rate_limited": (429, "rate_limited"),
    "unavailable": (503, "unavailable"),
    "not_allowed": (403, "not_allowed"),
    "not_your_seat": (403, "not_allowed"),
}


class NewTable(msgspec.Struct):
    name: str = ""
    preset: str = DEFAULT_PRESET
    rules: dict[str, Any] = {}
    listed: bool = False
    cards: list[str] = []


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), status=status, content_type="application/json")


def refusing_in_json(
    route: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(route)
    def refusing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return route(request, *args, **kwargs)
        except (Http404, NoSuchTable):
            return json_response({"error": "not_found", "message": explain(NoSuchTable())}, 404)
        except (Refusal, *DATABASE_OUTAGES) as failure:
            refusal = failure if isinstance(failure, Refusal) else Unavailable()
            status, error = HTTP_ERRORS.get(refusal.error, (400, "bad_request"))
            return json_response({"error": error, "message": explain(refusal)}, status)

    return refusing


@require_POST
@introduces_player
@refusing_in_json
def create_table(request: HttpRequest) -> HttpResponse:
    try:
        wanted = msgspec.json.decode(request.body or b"{}", type=NewTable)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadMessage(None, str(error)) from error
    rules = with_options(preset_rules(wanted.preset), wanted.rules)
    gateway.charge(limits.TABLES_PER_ADDRESS, limits.address_key(request.META["REMOTE_ADDR"]))
    table = gateway.create_table(
        host=player_id(request), name=wanted.name, rules=rules, listed=wanted.listed, cards=wanted.cards
    )
    return json_response({"code": table.code, "url": links.absolute_url(request, f"/t/{table.code}/")}, 201)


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
    token, move = gateway.begin_move(table.code, player)
    url = links.absolute_url(request, reverse("move", args=[token]))
    return json_response({"url": url, "qr": links.qr_data_uri(url), "expires_at": move.expires_ms}, 201)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Without the database seated players play on, so that alone must not take a server out of service."""

    async def check(live: Runtime) -> dict[str, bool]:
        return {"redis": await live.redis_is_reachable(), "database": await live.archive.is_reachable()}

    reachable = gateway.run(check)
    return json_response(reachable, 200 if reachable["redis"] else 503)


def _after(request: HttpRequest) -> int:
    after = request.GET.get("after", "0")
    if not (after.isascii() and after.isdigit() and len(after) <= MAX_AFTER_DIGITS):
        raise Refusal("bad_message", gettext_noop("“after” must be a round number."))
    return int(after)
