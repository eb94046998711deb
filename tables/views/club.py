"""A club's page, and what anyone does there: founding, joining and leaving."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables import limits
from tables.clubs import evenings, membership, standings
from tables.engine.refusal import Refusal, gettext_noop
from tables.history import spreadsheets
from tables.identity import address_of, introduces_player, player_id
from tables.links import absolute_url, qr_svg
from tables.live import gateway
from tables.models import Club, Table, Tournament
from tables.models.codes import find_code
from tables.models.ledger import faces_by_name
from tables.protocol import explain
from tables.tournaments import formats
from tables.views import page_context
from tables.views.lobby import HOSTING_RULES, remembered_face
from tables.views.lookup import club_or_404, find_club, member_of
from tables.views.refusals import refusing_in_html
from tables.views.resent_forms import creating_once

EVENINGS_PER_PAGE = 10
CHAMPIONS_SHOWN = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
@refusing_in_html
@creating_once
def new_club(request: HttpRequest) -> HttpResponse:
    """With `?from=` and the code of a table or a tournament, that becomes the club's first evening."""
    player, played = player_id(request), _evening_to_adopt(request)
    if played and (existing := evenings.club_of(played.code)):
        member_of(existing, player)
        return redirect(f"{existing.get_absolute_url()}?already")
    own = evenings.people_at(played)[player] if played else None
    context = {
        "played": played,
        "club_name": request.POST.get("club_name", played.name if played else ""),
        "typed_name": request.POST.get("name", own.name if own else ""),
        **page_context.profile_choices(request),
    }
    if request.method != "POST":
        return render(request, "club/new.html", context)
    gateway.charge(limits.CLUBS_PER_ADDRESS, address_of(request))
    try:
        return redirect(_found(request, played, own.face if own else None))
    except Refusal as refusal:
        return render(request, "club/new.html", context | {"error": explain(refusal)}, status=400)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
@refusing_in_html
def page(request: HttpRequest, code: str) -> HttpResponse:
    """A POST joins the club, or renames a member."""
    player = player_id(request)
    club = club_or_404(code, player)
    if request.method != "POST":
        return _page(request, club) if code == club.code else redirect(club)
    gateway.charge(limits.EDITS_PER_ADDRESS, address_of(request))
    name = request.POST.get("name", "")
    try:
        membership.join(club.pk, player, name, remembered_face(request, faces_by_name(player), name))
    except Refusal as refusal:
        return _page(request, club, {"typed_name": name, "error": explain(refusal)}, 400)
    return redirect(club)


@require_safe
@never_cache
@refusing_in_html
def being_played(request: HttpRequest, code: str) -> HttpResponse:
    """The part of the page that its script keeps up to date."""
    club = club_or_404(code, player_id(request))
    return render(request, "club/now.html", {"club": club, "live": standings.being_played(club)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@refusing_in_html
def leave(request: HttpRequest, code: str) -> HttpResponse:
    club = find_club([find_code(code) or ""], player_id(request))
    if club is None:  # The last member took it with them, and has sent the form again or gone Back.
        return redirect("lobby")
    member = club.members.filter(player_id=player_id(request), has_left=False).first()
    if member is None:  # Back leads here after leaving.
        return redirect(club)
    is_last = not club.members.filter(has_left=False).exclude(pk=member.pk).exists()
    # If the others have left since the page asked, it asks again, because the club would now be erased.
    if request.method != "POST" or (is_last and "others_stay" in request.POST):
        return render(
            request,
            "club/leave.html",
            {"club": club, "is_last": is_last, "is_owner": club.owner_id == member.pk},
        )
    membership.leave(member)
    return redirect("lobby")


@require_safe
@never_cache
@refusing_in_html
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    club = club_or_404(code, player_id(request))
    rows = [
        (club.season, line.rank, line.member.name, line.points, line.tournaments, line.wins)
        for line in standings.of_season(club)
    ]
    headings = ("season", "rank", "name", "points", "tournaments", "wins")
    return spreadsheets.short_csv(f"standings-season-{club.season}.csv", [headings, *rows])


@require_safe
@never_cache
@refusing_in_html
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    url = absolute_url(request, club_or_404(code, player_id(request)).get_absolute_url())
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")


def _page(
    request: HttpRequest, club: Club, typed: dict[str, str] | None = None, status: int = 200
) -> HttpResponse:
    lines = standings.of_season(club)
    members = [line.member for line in lines]
    own = next((member for member in members if member.player_id == player_id(request)), None)
    chosen = next(
        (member for member in members if str(member.pk) == request.GET.get("member")), own or members[0]
    )
    past = Paginator(standings.past_evenings(club), EVENINGS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "club": club,
        "own": own,
        "role": "visitor" if own is None else "owner" if own.pk == club.owner_id else "member",
        "typed_name": own.name if own else "",
        "lines": lines,
        "live": standings.being_played(club),
        "page": past,
        "evenings": standings.with_podiums(list(past)),
        "chosen": chosen,
        "rivalries": standings.rivalries_of(chosen, members),
        "champions": club.champions.order_by("-season", "pk")[:CHAMPIONS_SHOWN],
        **page_context.invitation(request, "club", club.code),
        **page_context.profile_choices(request),
    }
    return render(request, "club/club.html", context | (typed or {}), status=status)


def _evening_to_adopt(request: HttpRequest) -> Table | Tournament | None:
    if "from" not in request.GET:
        return None
    code = request.GET["from"]
    played = (
        Table.objects.with_code(code).filter(tournament=None).first()
        or Tournament.objects.with_code(code).first()
    )
    if played is None:
        raise Http404
    if player_id(request) not in evenings.people_at(played):
        raise Refusal(
            "not_allowed",
            gettext_noop("Only someone who played that evening, and is not barred, can make a club of it."),
        )
    return played


@transaction.atomic
def _found(request: HttpRequest, played: Table | Tournament | None, face: str | None) -> Club:
    rules, rounds = HOSTING_RULES, formats.DEFAULT_ROUNDS
    if isinstance(played, Table):
        rules = played.rules
    elif played:
        rules, rounds = formats.with_game(rules, played.state.rules), played.state.rounds
    player, name = player_id(request), request.POST.get("name", "")
    face = face or remembered_face(request, faces_by_name(player), name)
    club = membership.found(request.POST.get("club_name", ""), player, name, face, rules, rounds)
    if played:
        evenings.adopt(club, played)
    return club
