"""Practice: drills, counting and a table of one's own, all under rules that a cookie remembers."""

from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import structs

from tables import coach, labels, limits, reasons
from tables.coach.counting import TAGS
from tables.engine.cards import VALUES
from tables.engine.commands import Sit
from tables.engine.hand_actions import first_decision
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import (
    PRESET_OPTIONS,
    PRESETS,
    BadRules,
    Rules,
    changed_options,
    matching_preset,
    with_options,
)
from tables.forms import RulesForm
from tables.identity import COOKIE_SECONDS, address_of, introduces_player, player_id
from tables.live import gateway
from tables.models.ledger import faces_by_name
from tables.models.table import OWN_OPEN_TABLES, Table
from tables.views.api import option_value
from tables.views.lobby import remembered_face, remembered_name
from tables.views.refusals import json_response, refusing_in_html, refusing_in_json
from tables.views.strategy_chart import legend, unmerged_charts

COOKIE = "practice_rules"  # the options that differ from `USUAL_RULES`, as a query string
USUAL_RULES = PRESETS["casino"]
# Stakes like a casino's, so that a bet can follow the count.
TABLE_OPTIONS = {
    "bet_seconds": 0,
    "turn_seconds": 0,
    "starting_stack": 10_000,
    "min_bet": 10,
    "max_bet": 1_000,
}


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def drills(request: HttpRequest) -> HttpResponse:
    rules = _rules_of(request)
    if matching_preset(rules) is None:
        gateway.charge(limits.ANALYSES_PER_ADDRESS, address_of(request))
    strategy = gateway.strategy(rules)
    charts = unmerged_charts(strategy)
    hands = [
        (each.chart, each.row, each.up, each.cards, each.best, list(each.values))
        for each in strategy.examples
    ]
    context = {
        "strategy": strategy,
        "charts": charts,
        "legend": legend(charts),
        "drills": {"game": _cookie_of(coach.game_key(rules)), "hands": hands},
    }
    return render(request, "practice/drills.html", context | _frame(rules, "drills"))


@require_safe
@never_cache
@introduces_player
def counting(request: HttpRequest) -> HttpResponse:
    rules = _rules_of(request)
    context = {"counting": {"tags": TAGS, "decks": rules.decks}}
    return render(request, "practice/counting.html", context | _frame(rules, "counting"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
def choose_rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm.showing(_rules_of(request), data=request.POST or None)
    if not form.is_valid():
        return render(
            request, "practice/rules.html", {"rules_form": form}, status=400 if form.errors else 200
        )
    response = redirect("practice")
    response.set_cookie(
        COOKIE,
        _cookie_of(form.rules),
        COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@require_safe
@never_cache
@refusing_in_json
def why(request: HttpRequest) -> HttpResponse:
    """The reason for a drill's answer. `?cards=` has the player's two and then the dealer's."""
    cards = request.GET.getlist("cards")
    is_deal = len(cards) == 3 and all(card in VALUES for card in cards)
    situation = first_decision(_rules_of(request), cards[:2], cards[2]) if is_deal else None
    if situation is None or not situation.actions:
        raise Refusal("bad_message", gettext_noop("Those cards are not a decision."))
    gateway.charge(limits.LESSONS_PER_ADDRESS, address_of(request))
    return json_response({"why": reasons.why(situation, gateway.explain(situation))})


@require_POST
@introduces_player
@refusing_in_html
def open_table(request: HttpRequest) -> HttpResponse:
    player, rules = player_id(request), with_options(_rules_of(request), TABLE_OPTIONS)
    table = _own_table(player, rules)
    if table is None:
        gateway.charge(limits.TABLES_PER_ADDRESS, address_of(request))
        table = gateway.create_table(rules=rules, host=player, name=gettext("Training"), training=True)
    if not gateway.read(table.code).seats_of(player):
        faces = faces_by_name(player)
        name = remembered_name(request, faces) or str(labels.DEFAULT_NAME)
        gateway.submit(table.code, Sit(name, face=remembered_face(request, faces, name)), player)
    return redirect(table)


def _own_table(player: str, rules: Rules) -> Table | None:
    """Going back to it keeps the shoe, the count and the stack."""
    latest = Table.objects.filter(owner=player, closed=False).order_by("-active_at")[:OWN_OPEN_TABLES]
    return next((table for table in latest if table.rules == rules and table.checkpoint.setup.training), None)


def _rules_of(request: HttpRequest) -> Rules:
    options = {name: option_value(text) for name, text in parse_qsl(request.COOKIES.get(COOKIE, ""))}
    try:
        return with_options(USUAL_RULES, {name: options[name] for name in PRESET_OPTIONS if name in options})
    except BadRules:
        return USUAL_RULES


def _cookie_of(rules: Rules) -> str:
    changed, options = changed_options(USUAL_RULES, rules), structs.asdict(rules)
    return urlencode({name: str(options[name]).lower() for name in PRESET_OPTIONS if name in changed})


def _frame(rules: Rules, current: str) -> dict[str, object]:
    preset_name = labels.PRESETS.get(matching_preset(rules) or "")
    return {"rules": rules, "preset_name": preset_name, "current": current, "labels": labels.FOR_SCRIPTS}
