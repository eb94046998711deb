"""The table page, its view for a shared screen, and the invitation's QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from tables import labels, lessons, option_text
from tables.engine.pacing import PACE
from tables.forms import RulesForm
from tables.identity import introduces_player
from tables.links import absolute_url, qr_svg
from tables.models import Table
from tables.views import page_context
from tables.views.lookup import playable_table_or_404
from tables.views.refusals import refusing_in_html


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = playable_table_or_404(code)
    context = _context(request, table) | page_context.profile_choices(request, database_is_up=bool(table.pk))
    if table.pk and not context["tournament_code"]:
        context |= page_context.club_offer(request, table, is_in_play=True)
    context |= {
        "rules_form": RulesForm.showing(table.rules),
        "lesson_steps": lessons.steps(),
        "training": table.checkpoint.setup.training,
        **page_context.side_bets(table.rules),
    }
    if context["tournament_code"]:
        return render(request, "tournament/table.html", context)
    return render(request, "practice/table.html" if context["training"] else "table/table.html", context)


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def tv_page(request: HttpRequest, code: str) -> HttpResponse:
    context = _context(request, playable_table_or_404(code))
    return render(
        request, "tournament/table_tv.html" if context["tournament_code"] else "table/tv.html", context
    )


@require_safe
@refusing_in_html
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    url = absolute_url(request, playable_table_or_404(code).get_absolute_url())
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")


def _context(request: HttpRequest, table: Table) -> dict[str, object]:
    tournament = table.tournament_code
    invitation = gettext("Take a seat and play blackjack with friends. Play money, no sign-up.")
    if tournament:
        invitation = gettext("Watch a table of this blackjack tournament.")
    elif table.locked:
        invitation = gettext("This table is locked, but you can watch.")
    return page_context.invitation(
        request, "tournament" if tournament else "table", tournament or table.code
    ) | {
        "table": table,
        "table_name": table.title,
        "tournament_code": tournament,
        "pace": asdict(PACE),
        "labels": labels.FOR_SCRIPTS | {"options": option_text.for_scripts()},
        "preview_text": gettext("This table is closed.") if table.closed else invitation,
    }
