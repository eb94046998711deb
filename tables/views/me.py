"""A player's own page: their profile, clubs, results, devices and data."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tables import identity, labels, limits
from tables.engine import faces, names
from tables.engine.refusal import Refusal
from tables.history import scores
from tables.identity import address_of, introduces_player, player_id
from tables.live import gateway
from tables.models import Club, Member, Player, PrivateLink
from tables.models.ledger import faces_by_name
from tables.players import devices, export
from tables.players.deleting import delete_player
from tables.protocol import explain
from tables.views import page_context
from tables.views.downloads import require_turn
from tables.views.history import always_fresh
from tables.views.private_links import browser_of
from tables.views.refusals import refusing_in_html

TABLES_PER_PAGE = 20
NAMES_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@always_fresh
@introduces_player
@refusing_in_html
def me(request: HttpRequest) -> HttpResponse:
    """A POST saves the name and face."""
    if request.method != "POST":
        return _page(request)
    gateway.charge(limits.EDITS_PER_ADDRESS, address_of(request))
    typed, face = request.POST.get("name", ""), f"{request.POST.get('colour')} {request.POST.get('emblem')}"
    try:
        name = names.player_name(typed)
    except Refusal as refusal:
        return _page(
            request,
            {"typed_name": typed, "name_error": explain(refusal)}
            | ({"face": face} if face in faces.ALL else {}),
            400,
        )
    face = face if face in faces.ALL else faces.default_face(player_id(request), name)
    profile = {"name": name, "face": face, "profile_changed_at": timezone.now()}
    Player.objects.update_or_create(id=player_id(request), defaults=profile)
    Member.objects.filter(player_id=player_id(request)).update(face=face)
    return redirect(f"{reverse('me')}?saved")


@require_POST
@refusing_in_html
def sign_out_others(request: HttpRequest) -> HttpResponse:
    if identity.is_from_former_player(request):
        return redirect(f"{reverse('me')}?outdated")
    devices.sign_out_others(browser_of(request))
    return redirect(f"{reverse('me')}?signed_out")


@require_safe
@always_fresh
@refusing_in_html
def download(request: HttpRequest) -> HttpResponseBase:
    if identity.is_from_former_player(request):
        return redirect(f"{reverse('me')}?outdated")
    require_turn(request)
    # As for the ledger, compressing each part by itself would leave browsers with only the first.
    headers = {
        "Content-Disposition": 'attachment; filename="my-blackjack-data.json"',
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(
        export.document(player_id(request)), content_type="application/json", headers=headers
    )


@require_http_methods(["GET", "HEAD", "POST"])
@always_fresh
@introduces_player
@refusing_in_html
def delete(request: HttpRequest) -> HttpResponse:
    if identity.is_from_former_player(request):
        # The form may have been sent twice, and the first time worked.
        is_gone = not Player.objects.filter(pk=request.GET["player"]).exists()
        return redirect(f"{reverse('me')}?{'deleted' if is_gone else 'outdated'}")
    if request.method != "POST":
        return render(request, "me/delete.html")
    gateway.charge(limits.EDITS_PER_ADDRESS, address_of(request))
    delete_player(player_id(request))
    identity.start_afresh(request)
    return redirect(f"{reverse('me')}?deleted")


def _page(request: HttpRequest, typed: dict[str, str] | None = None, status: int = 200) -> HttpResponse:
    player = player_id(request)
    profile = page_context.saved_profile(player)
    known = faces_by_name(player)
    name = (
        str(profile["name"])
        if profile
        else next((each for each in known if each != str(labels.DEFAULT_NAME)), "")
    )
    totals = scores.totals_of(player)
    totals.sort(key=lambda total: names.fold(total.standing.name) != names.fold(name))
    page = Paginator(scores.standings_of(player), TABLES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "player": player,
        "saved_profile": profile,
        "name": name,
        "typed_name": name,
        "face": profile["face"] if profile else known.get(name, faces.ALL[0]),
        "colours": labels.COLOURS,
        "emblems": labels.EMBLEMS,
        "clubs": Club.objects.of_player(player),
        "devices": devices.signed_in(player).order_by("linked_at"),
        "this_device": identity.device_id(request),
        "recovery": PrivateLink.objects.filter(
            kind=PrivateLink.Kind.RECOVERY, player_id=player, used_by=""
        ).last(),
        "page": page,
        "performances": [scores.Performance.of(standing) for standing in page],
        "totals": totals[:NAMES_SHOWN],
        "mistakes": scores.worst_mistakes_of(player),
        "graded_percent": scores.catch_up_player(player, totals),
    }
    return render(request, "me/me.html", context | (typed or {}), status=status)
