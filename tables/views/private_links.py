"""Making private links, and the page that they open.

The token follows a `#`, which browsers never send. So it is in no server's or proxy's log and in no Referer,
and a messenger that fetches a preview does not see it. The page's script posts it.
"""

import re

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from tables import limits, links
from tables.engine.refusal import Refusal, gettext_noop
from tables.identity import address_of, device_id, introduces_player, is_from_former_player, player_id
from tables.live import gateway
from tables.models import Club, Player, PrivateLink, Table, Tournament
from tables.models.ledger import faces_by_name
from tables.players import browsers, devices, private_links
from tables.players.devices import Browser
from tables.views.refusals import json_response, read_json, refusing_in_html, refusing_in_json

_OWN_PAGE = re.compile(r"/(?:(?:t|tournaments|clubs)/[0-9A-Za-z]{12}/|daily/|practice/)?")


class NewDeviceLink(msgspec.Struct):
    next: str = ""


def browser_of(request: HttpRequest) -> Browser:
    return Browser(
        device_id(request), player_id(request), browsers.label_of(request.headers.get("User-Agent", ""))
    )


def issued_response(request: HttpRequest, issued: private_links.Issued) -> HttpResponse:
    url, expires_at = (
        links.absolute_url(request, f"{reverse('private_link')}#{issued.token}"),
        issued.link.expires_at,
    )
    expires_ms = expires_at and int(expires_at.timestamp() * 1000)
    return json_response({"url": url, "qr": links.qr_data_uri(url), "expires_at": expires_ms}, 201)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
@refusing_in_json
def device_links(request: HttpRequest) -> HttpResponse:
    """A POST makes one, and a GET says whether it has been used."""
    if request.method != "POST":
        return json_response({"used": private_links.was_device_link_used(player_id(request))})
    _require_same_player(request)
    wanted = read_json(request, NewDeviceLink).next
    gateway.charge(limits.LINKS_MADE_PER_ADDRESS, address_of(request))
    next_path = wanted if _OWN_PAGE.fullmatch(wanted) else ""
    return issued_response(request, private_links.for_another_device(browser_of(request), next_path))


@require_POST
@never_cache
@introduces_player
@refusing_in_json
def make_recovery_link(request: HttpRequest) -> HttpResponse:
    _require_same_player(request)
    gateway.charge(limits.LINKS_MADE_PER_ADDRESS, address_of(request))
    return issued_response(request, private_links.for_recovery(browser_of(request)))


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@introduces_player
@refusing_in_html
def open_link(request: HttpRequest) -> HttpResponse:
    """A POST with a `token` says what would happen, and one with `confirm` too makes it happen."""
    if request.method != "POST":
        return render(request, "link/opening.html")
    gateway.charge(limits.LINKS_TRIED_PER_ADDRESS, address_of(request))
    gateway.wait_for_records()  # Or a seat taken a moment ago would not count as this browser's history.
    token, browser = request.POST.get("token", ""), browser_of(request)
    if "confirm" in request.POST:
        used = private_links.use(token, browser)
        return redirect(_destination(used)) if used else render(request, "link/gone.html", status=410)
    link = private_links.find(token)
    if link and private_links.leads_nowhere(link, browser):
        return render(request, "link/here.html", {"link": link, "destination": _destination(link)})
    if link is None or not link.is_usable:
        return render(request, "link/gone.html", status=410)
    if link.member:
        private_links.require_free_to_take(link.member, browser)
    return render(
        request, "link/confirm.html", {"link": link, "token": token, **_what_would_happen(link, browser)}
    )


def _require_same_player(request: HttpRequest) -> None:
    if is_from_former_player(request):
        raise Refusal(
            "stale", gettext_noop("This browser was signed out, so this page is out of date. Reload it.")
        )


def _destination(link: PrivateLink) -> str:
    if link.member:
        return link.member.club.get_absolute_url()
    if link.kind == PrivateLink.Kind.RECOVERY:
        return f"{reverse('me')}?recovered"
    return link.next_path or reverse("me")


def _what_would_happen(link: PrivateLink, browser: Browser) -> dict[str, object]:
    if link.member:
        places = link.member.club.members.filter(player_id=browser.player, has_left=False)
        return {"name": link.member.name, "own_place": places.first()}
    assert link.player
    own = {
        "tables": Table.objects.of_player(browser.player).filter(tournament=None).count(),
        "tournaments": Tournament.objects.of_player(browser.player).count(),
        "clubs": Club.objects.of_player(browser.player).count(),
        "devices": devices.signed_in(browser.player).exclude(id=browser.id).count(),
    }
    return {"name": _name_of(link.player), "own": own if any(own.values()) else None}


def _name_of(player: Player) -> str:
    in_clubs = player.memberships.values_list("name", flat=True)
    in_tournaments = player.entries.order_by("-pk").values_list("name", flat=True)
    return (
        player.name
        or next(iter(faces_by_name(player.pk)), "")
        or in_tournaments.first()
        or in_clubs.first()
        or ""
    )
