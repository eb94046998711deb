"""The table page, its view for a shared screen, and the invitation's QR code."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from tables import labels, lessons, option_text
from tables.engine.names import COMMAS
from tables.engine.pacing import PACE
from tables.forms import RulesForm
from tables.identity import introduces_player, known_player_id
from tables.links import LOOPBACK_HOSTS, absolute_url, qr_svg
from tables.live.errors import DATABASE_OUTAGES
from tables.models import Table
from tables.models.ledger import faces_by_name
from tables.views.lookup import playable_table_or_404
from tables.views.refusals import refusing_in_html


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = playable_table_or_404(code)
    context = _context(request, table) | {
        "rules_form": RulesForm.showing(table.rules),
        "commas": COMMAS,
        "known_faces": list(_known_faces(request, table).items()),
        "default_name": labels.DEFAULT_NAME,
        "colours": labels.COLOURS,
        "emblems": labels.EMBLEMS,
        "lesson_steps": lessons.steps(),
    }
    return render(request, "table/table.html", context)


@require_safe
@never_cache
@introduces_player
@refusing_in_html
def tv_page(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "table/tv.html", _context(request, playable_table_or_404(code)))


@require_safe
@refusing_in_html
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(
        qr_svg(_invite_url(request, playable_table_or_404(code))), content_type="image/svg+xml"
    )


def _known_faces(request: HttpRequest, table: Table) -> dict[str, str]:
    """Empty while the database is down, when a seated player must still be able to refresh."""
    player = known_player_id(request)
    try:
        return faces_by_name(player) if player and table.pk else {}
    except DATABASE_OUTAGES:
        return {}


def _invite_url(request: HttpRequest, table: Table) -> str:
    return absolute_url(request, reverse("table", args=[table.code]))


def _context(request: HttpRequest, table: Table) -> dict[str, object]:
    invite_url = _invite_url(request, table)
    invitation = gettext("Take a seat and play blackjack with friends. Play money, no sign-up.")
    return {
        "table": table,
        "table_name": table.title,
        "invite_url": invite_url,
        "pace": asdict(PACE),
        "labels": labels.FOR_SCRIPTS | {"options": option_text.for_scripts()},
        "invite_is_local": split_domain_port(urlsplit(invite_url).netloc)[0] in LOOPBACK_HOSTS,
        "preview_text": gettext("This table is closed.") if table.closed else invitation,
        "preview_image": absolute_url(request, static("img/preview.png")),
    }
