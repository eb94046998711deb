"""What the pages of a table and of a tournament both need."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.templatetags.static import static
from django.urls import reverse

from tables import labels
from tables.identity import known_player_id
from tables.links import LOOPBACK_HOSTS, absolute_url
from tables.live.errors import DATABASE_OUTAGES
from tables.models.ledger import faces_by_name


def invitation(request: HttpRequest, kind: str, code: str) -> dict[str, object]:
    """`kind` is "table" or "tournament"."""
    url = absolute_url(request, reverse(kind, args=[code]))
    return {
        "invite_url": url,
        "invite_code": code,
        "invite_qr": reverse(f"{kind}_qr", args=[code]),
        "invite_is_local": split_domain_port(urlsplit(url).netloc)[0] in LOOPBACK_HOSTS,
        "preview_image": absolute_url(request, static("img/preview.png")),
    }


def profile_choices(request: HttpRequest, *, database_is_up: bool = True) -> dict[str, object]:
    """No names are remembered while the database is down, when a player must still be able to refresh."""
    player = known_player_id(request)
    try:
        known = faces_by_name(player) if player and database_is_up else {}
    except DATABASE_OUTAGES:
        known = {}
    return {
        "known_faces": list(known.items()),
        "default_name": labels.DEFAULT_NAME,
        "colours": labels.COLOURS,
        "emblems": labels.EMBLEMS,
    }
