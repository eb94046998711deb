"""What several pages need."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.templatetags.static import static
from django.urls import reverse

from tables import coach, labels
from tables.clubs import evenings
from tables.engine.names import COMMAS
from tables.engine.options import FEWEST_DECKS_FOR_SIDE_BETS, OPTIONS, Rules
from tables.engine.side_bets import PAY_TABLES
from tables.identity import known_player_id, player_id
from tables.links import LOOPBACK_HOSTS, absolute_url
from tables.live.errors import DATABASE_OUTAGES
from tables.models import Player, Table, Tournament
from tables.models.ledger import faces_by_name
from tables.players import browsers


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
    known, profile = {}, None
    if player and database_is_up:
        with suppress(*DATABASE_OUTAGES):
            known, profile = faces_by_name(player), saved_profile(player)
    return {
        "saved_profile": profile,
        "known_faces": list(known.items()),
        "default_name": labels.DEFAULT_NAME,
        "commas": COMMAS,
        "colours": labels.COLOURS,
        "emblems": labels.EMBLEMS,
    }


def saved_profile(player: str) -> dict[str, object] | None:
    """For static/js/common/preferences.js, which takes it over whenever it has changed."""
    row = Player.objects.filter(pk=player).exclude(name="").first()
    return (
        {"name": row.name, "face": row.face, "profile": f"{row.pk} {row.profile_changed_at}"} if row else None
    )


def club_offer(
    request: HttpRequest, played: Table | Tournament, *, is_in_play: bool = False
) -> dict[str, object]:
    """The way back to an evening's club, for its members, or else to a new one, for those who played."""
    if club := evenings.club_of(played.code):
        is_member = club.members.filter(player_id=player_id(request), has_left=False).exists()
        return {"own_club": club} if is_member else {"is_guest_of_club": True}
    whole = (isinstance(played, Table) and played.tournament) or played
    took_part = is_in_play or player_id(request) in evenings.people_at(whole)
    return {"new_club_url": f"{reverse('new_club')}?from={whole.code}"} if took_part else {}


def side_bets(rules: Rules) -> dict[str, object]:
    """The pay tables. A page has the edge for every size of shoe, since the host can change it."""
    shoes = [
        decks
        for decks in OPTIONS["decks"].values
        if isinstance(decks, int) and decks >= FEWEST_DECKS_FOR_SIDE_BETS
    ]
    pay_tables = [
        {
            "kind": kind,
            "name": labels.SIDE_BETS[kind],
            "lines": [(labels.COMBINATIONS[combination], pays) for combination, pays in lines.items()],
            "edges": {decks: f"{-coach.side_bet_edge(kind, decks):.2%}" for decks in shoes},
        }
        for kind, lines in PAY_TABLES.items()
    ]
    return {"pay_tables": pay_tables, "decks": rules.decks}


def messenger(request: HttpRequest) -> dict[str, object]:
    """A context processor. A messenger's built-in browser has cookies of its own, and may soon lose them."""
    return {"messenger": browsers.messenger_of(request.headers.get("User-Agent", ""))}
