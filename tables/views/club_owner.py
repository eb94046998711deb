"""What a club's owner does: its name and rules, its members, its link and its seasons."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from tables import limits
from tables.clubs import membership, owning, standings
from tables.engine.refusal import Refusal
from tables.forms import ClubForm
from tables.identity import address_of, player_id
from tables.live import gateway
from tables.models import Club, Member
from tables.players import private_links
from tables.views.lookup import club_or_404, member_of, round_number
from tables.views.private_links import issued_response
from tables.views.refusals import refusing_in_html, refusing_in_json

# Each has a page that asks first. The last two are about one member.
CHANGES = ("new-link", "new-season", "remove", "hand-over")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@refusing_in_html
def manage(request: HttpRequest, code: str) -> HttpResponse:
    """A POST saves the name and the rules."""
    club = _owned_club(request, code)
    form = ClubForm.showing(club.rules, data=request.POST or None)
    form.initial.update(name=club.name, rounds=club.rounds)
    # The form posts back the name that it showed, so that saving rules does not undo a rename made meanwhile.
    form.fields["name"].show_hidden_initial = True
    if form.is_valid():
        name = form.cleaned_data["name"] if "name" in form.changed_data else club.name
        owning.set_up(club, name, form.rules, form.cleaned_data["rounds"])
        return redirect(f"{club.get_absolute_url()}?saved")
    members = club.members.filter(has_left=False).exclude(pk=club.owner_id or 0).order_by("name")
    context = {"club": club, "rules_form": form, "members": members, "has_leader": _has_leader(club)}
    return render(request, "club/manage.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@refusing_in_html
def change(request: HttpRequest, code: str, what: str) -> HttpResponse:
    if what not in CHANGES:
        raise Http404
    club = club_or_404(code, player_id(request))
    if what == "hand-over" and _was_handed_over(request, club):
        return redirect(f"{club.get_absolute_url()}?was=owner")
    club = _owned_club(request, code)
    member = _other_member(request, club)
    if what in CHANGES[2:] and member is None:  # Back leads here after a removal.
        return redirect(f"{reverse('club_manage', args=[club.code])}?gone")
    if request.method != "POST" and what == "new-link" and code != club.code:
        return redirect("club_change", club.code, what)  # Under the old link, the form would change nothing.
    if request.method != "POST" and what == "new-season" and not _has_leader(club):
        return redirect(club)  # Back leads here once the season has begun.
    if request.method != "POST":
        return render(request, "club/confirm.html", {"club": club, "what": what, "member": member})
    if member and what == "remove":
        membership.leave(member)
        return redirect(f"{reverse('club_manage', args=[club.code])}?removed")
    if member and what == "hand-over":
        owning.hand_over(member)
    elif what == "new-link":
        return redirect(f"{owning.replace_link(club, code).get_absolute_url()}?replaced")
    else:
        owning.end_season(club, round_number(request.POST.get("season", "")) or 0)
    return redirect(club)


@require_POST
@never_cache
@refusing_in_json
def membership_link(request: HttpRequest, code: str) -> HttpResponse:
    member = _other_member(request, _owned_club(request, code))
    if member is None:
        raise Refusal("stale", gettext_noop("That person is no longer a member."))
    return issued_response(request, private_links.for_membership(member))


def _owned_club(request: HttpRequest, code: str) -> Club:
    club = club_or_404(code, player_id(request))
    if member_of(club, player_id(request)).pk != club.owner_id:
        raise Refusal("not_allowed", gettext_noop("Only the club's owner can do that."))
    if request.method == "POST":
        gateway.charge(limits.EDITS_PER_ADDRESS, address_of(request))
    return club


def _has_leader(club: Club) -> bool:
    return any(line.points for line in standings.of_season(club))


def _was_handed_over(request: HttpRequest, club: Club) -> bool:
    """True for the former owner's form, if it is sent again or Back leads to it."""
    is_to_owner = request.GET.get("member") == str(club.owner_id)
    return is_to_owner and member_of(club, player_id(request)).pk != club.owner_id


def _other_member(request: HttpRequest, club: Club) -> Member | None:
    others = club.members.filter(has_left=False).exclude(pk=club.owner_id or 0)
    return others.filter(pk=round_number(request.GET.get("member", "")) or 0).first()
