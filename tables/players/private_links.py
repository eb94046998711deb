"""Single-use links: to play on another device, to come back after losing everything, and back into a club."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.clubs import membership
from tables.engine.refusal import Refusal, gettext_noop
from tables.models import Entrant, Member, PrivateLink
from tables.models.player import ids_of
from tables.players import devices
from tables.players.devices import Browser
from tables.tournaments.state import UNFINISHED

DEVICE_LINK_LIFETIME = timedelta(minutes=5)
MEMBERSHIP_LINK_LIFETIME = timedelta(days=3)
TOKEN_BYTES = 24

Kind = PrivateLink.Kind


class Issued(NamedTuple):
    token: str
    link: PrivateLink


@transaction.atomic
def for_another_device(browser: Browser, next_path: str = "") -> Issued:
    player = devices.register(browser)
    link = PrivateLink(kind=Kind.DEVICE, player=player, next_path=next_path)
    return _issue(link, player.links.filter(kind=Kind.DEVICE), DEVICE_LINK_LIFETIME)


@transaction.atomic
def for_recovery(browser: Browser) -> Issued:
    player = devices.register(browser)
    return _issue(
        PrivateLink(kind=Kind.RECOVERY, player=player), player.links.filter(kind=Kind.RECOVERY), None
    )


@transaction.atomic
def for_membership(member: Member) -> Issued:
    return _issue(
        PrivateLink(kind=Kind.MEMBERSHIP, member=member), member.links.all(), MEMBERSHIP_LINK_LIFETIME
    )


def was_device_link_used(player: str) -> bool:
    return PrivateLink.objects.filter(player_id=player, kind=Kind.DEVICE).exclude(used_by="").exists()


def find(token: str) -> PrivateLink | None:
    """Whether it can still be used or not. Looking changes nothing."""
    return PrivateLink.objects.filter(digest=PrivateLink.digest_of(token)).first()


def leads_nowhere(link: PrivateLink, browser: Browser) -> bool:
    """True if the browser already has what the link gives."""
    return browser.player == (link.member.player_id if link.member else link.player_id)


@transaction.atomic
def use(token: str, browser: Browser) -> PrivateLink | None:
    """None if it lets nobody in. The browser that used it may ask again, as a double tap does."""
    link = PrivateLink.objects.select_for_update().filter(digest=PrivateLink.digest_of(token)).first()
    if link is None or not link.is_usable:
        return link if link and link.used_by == browser.id else None
    if leads_nowhere(link, browser):
        return link
    if link.member:
        require_free_to_take(link.member, browser)
        membership.give_place(link.member, browser.player)
    elif link.player_id:
        devices.become(browser, link.player_id)
    link.used_by = browser.id
    link.save(update_fields=["used_by"])
    return link


def require_free_to_take(member: Member, browser: Browser) -> None:
    owner = member.club.owner
    if owner and owner.player_id == browser.player:
        raise Refusal("not_allowed", gettext_noop("This link is for the member. Send it to them."))
    entered = Entrant.objects.filter(
        player__in=ids_of(member.player_id or ""), tournament__phase__in=UNFINISHED
    )
    if entered.filter(tournament__evening__club=member.club).exists():
        template = gettext_noop(
            "That member is in a tournament of the club, and would lose its points. "
            "Open this link again when it is over, or have the host remove them before the start."
        )
        raise Refusal("not_allowed", template)


def _issue(link: PrivateLink, replaced: QuerySet[PrivateLink], lifetime: timedelta | None) -> Issued:
    """A new link replaces the last of its kind, so there are never many."""
    replaced.delete()
    token = secrets.token_urlsafe(TOKEN_BYTES)
    link.digest = PrivateLink.digest_of(token)
    link.expires_at = timezone.now() + lifetime if lifetime else None
    link.save()
    return Issued(token, link)
