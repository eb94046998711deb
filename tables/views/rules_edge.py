"""`GET /api/edge/`: whom a set of rules favours, and by how much."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tables import limits
from tables.engine.rules import DEFAULT_PRESET, matching_preset, preset_rules, with_options
from tables.live import gateway
from tables.views.api import json_response, refusing_in_json

SWITCHES = {"true": True, "false": False}
NUMBER = re.compile(r"[0-9]{1,12}")


@require_safe
@refusing_in_json
def edge(request: HttpRequest) -> HttpResponse:
    options = {name: _typed(str(text)) for name, text in request.GET.items() if name != "preset"}
    rules = with_options(preset_rules(request.GET.get("preset", DEFAULT_PRESET)), options)
    # Every lobby visit asks about a preset, and a mere visit must store nothing, not even a count.
    if matching_preset(rules) is None:
        gateway.charge(limits.ANALYSES_PER_ADDRESS, limits.address_key(request.META["REMOTE_ADDR"]))
    return json_response({"house_edge": -gateway.strategy(rules).player_edge})


def _typed(text: str) -> object:
    return int(text) if NUMBER.fullmatch(text) else SWITCHES.get(text, text)
