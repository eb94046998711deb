"""The lobby, and the three ways from it to a table."""

import re
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables import labels, limits
from tables.engine.commands import AddBot, Sit
from tables.engine.faces import ALL as ALL_FACES
from tables.engine.names import COMMA, player_name
from tables.engine.refusal import Refusal
from tables.engine.rules import MAX_SEATS, Rules
from tables.forms import NewTableForm
from tables.identity import address_of, introduces_player, player_id
from tables.links import absolute_url
from tables.live import gateway
from tables.models import Club, Table, Tournament
from tables.models.codes import possible_codes
from tables.models.ledger import faces_by_name
from tables.models.table import PLAY_NOW_BOTS
from tables.protocol import explain
from tables.tournaments import formats
from tables.views import page_context
from tables.views.lookup import find_club
from tables.views.refusals import page_status, refusing_in_html
from tables.views.resent_forms import creating_once

LONGEST_PASTE = 2000
# The links that friends send one another and that have no code.
_SHARED_PAGE = re.compile(
    r"/(?:(?:recap|move)/[A-Za-z0-9_-]{8,}|(?:daily|practice/counting|practice)(?![A-Za-z0-9_-]))"
)
# No timers: only bots are waiting, so a newcomer can take their time.
PLAY_NOW_RULES = Rules(turns="together", bet_seconds=0, turn_seconds=0)
# What the form for hosting shows at first.
HOSTING_RULES = Rules(turns="together", bet_seconds=15, turn_seconds=15)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
@refusing_in_html
@creating_once
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _lobby_page(request, NewTableForm.showing(HOSTING_RULES))
    form = NewTableForm(request.POST)
    if not form.is_valid():
        return _lobby_page(request, form, status=400)
    try:
        name, listed = form.cleaned_data["name"], form.cleaned_data["listed"]
        table = _create(request, form.rules, name, listed=listed, gathering="gathering" in request.POST)
    except Refusal as refusal:
        form.add_error(None, explain(refusal))
        return _lobby_page(request, form, status=page_status(refusal))
    return redirect("table", table.code)


@introduces_player
@refusing_in_html
@creating_once
def play_now(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("lobby")  # Switching language on a refusal's page comes back as a GET.
    player = player_id(request)
    table = _create(request, PLAY_NOW_RULES)
    faces = faces_by_name(player)
    name = remembered_name(request, faces) or str(labels.DEFAULT_NAME)
    gateway.submit(table.code, Sit(name, face=remembered_face(request, faces, name)), player)
    for _ in range(PLAY_NOW_BOTS):
        gateway.submit(table.code, AddBot(), player)
    return redirect("table", table.code)


@require_safe
@refusing_in_html
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "").strip()
    if not typed:
        return render(request, "lobby/join.html")
    if shared := _SHARED_PAGE.search(typed[:LONGEST_PASTE]):
        return redirect(f"{shared[0]}/")
    codes = possible_codes(typed[:LONGEST_PASTE])
    if not codes:
        error, status = (
            gettext("That is not a table code or an invite link. Check that you have all of it."),
            400,
        )
    elif (
        found := Table.objects.filter(code__in=codes).first()
        or Tournament.objects.filter(code__in=codes).first()
    ):
        return redirect(found)
    elif club := find_club(codes, player_id(request)):
        return redirect(club)
    else:
        error, status = gettext("No table has that code. Check it with your friend."), 404
    return render(request, "lobby/join.html", {"typed_code": typed, "join_error": error}, status=status)


@require_safe
def without_trailing_text(request: HttpRequest, address: str) -> HttpResponse:
    return redirect(f"/{address.rstrip('/')}/" if address else "/")


def _lobby_page(request: HttpRequest, form: NewTableForm, status: int = 200) -> HttpResponse:
    own = Table.objects.to_return_to(player_id(request))
    context = {
        "rules_form": form,
        "labels": labels.FOR_SCRIPTS,
        "tables": {
            "own": [
                table.summary() | {"closed": table.closed, "active_at": table.active_at} for table in own
            ],
            "tournaments": [each.summary() for each in Tournament.objects.to_return_to(player_id(request))],
            "listed": [table.summary() for table in Table.objects.in_lobby()],
        },
        "clubs": Club.objects.of_player(player_id(request)),
        "saved_profile": page_context.saved_profile(player_id(request)),
        "minutes": formats.usual_minutes(MAX_SEATS, formats.DEFAULT_ROUNDS),
        "minutes_with_heats": formats.usual_minutes(formats.MAX_ENTRANTS, formats.DEFAULT_ROUNDS),
        "most_entrants": formats.MAX_ENTRANTS,
        "preview_url": absolute_url(request, request.path),
        "preview_image": absolute_url(request, static("img/preview.png")),
    }
    return render(request, "lobby/lobby.html", context, status=status)


def _create(
    request: HttpRequest, rules: Rules, name: str = "", *, listed: bool = False, gathering: bool = False
) -> Table:
    gateway.charge(limits.TABLES_PER_ADDRESS, address_of(request))
    return gateway.create_table(
        host=player_id(request), name=name, rules=rules, listed=listed, gathering=gathering
    )


def remembered_face(request: HttpRequest, faces: Mapping[str, str], name: str) -> str | None:
    face = request.POST.get("face")
    return face if face in ALL_FACES else faces.get(name)


def remembered_name(request: HttpRequest, faces: Mapping[str, str]) -> str:
    """Empty if there is none. The browser may remember several names for one screen."""
    try:
        return player_name(COMMA.split(request.POST.get("name") or next(iter(faces), ""))[0])
    except Refusal:
        return ""
