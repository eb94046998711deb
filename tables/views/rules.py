"""The rules page, written from a table's own options."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables import labels
from tables.engine.refusal import Refusal
from tables.engine.rules import Rules, matching_preset
from tables.live import gateway
from tables.option_text import settings_in_effect
from tables.views import page_context
from tables.views.lookup import playable_table_or_404
from tables.views.refusals import refusing_in_html
from tables.views.strategy_chart import charlie_charts, legend, two_card_charts


@require_safe
@never_cache
@refusing_in_html
def rules_page(request: HttpRequest, code: str) -> HttpResponse:
    table = playable_table_or_404(code)
    rules = table.rules
    context = {
        "table": table,
        "rules": rules,
        "preset_name": labels.PRESETS.get(matching_preset(rules) or ""),
        "settings": settings_in_effect(rules),
        "amounts": {name: f"{getattr(rules, name):,}" for name in ("min_bet", "max_bet", "starting_stack")},
    }
    return render(
        request, "rules/rules.html", context | _strategy_context(rules) | page_context.side_bets(rules)
    )


def _strategy_context(rules: Rules) -> dict[str, object]:
    try:
        strategy = gateway.strategy(rules)
    except Refusal:
        return {}  # The coach is busy, and the rules are worth reading without it.
    charts, longer = two_card_charts(strategy), charlie_charts(strategy)
    return {
        "strategy": strategy,
        "edge": f"{abs(strategy.player_edge):.2%}",
        "charts": charts,
        "charlie_charts": longer,
        "legend": legend(charts + longer),
    }
