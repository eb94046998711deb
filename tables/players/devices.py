"""Making a browser the same player as another, and signing browsers out.

A merge rewrites no history. Rounds and live tables keep the old id: pages read both through `ids_of`, and a
table passes the seat on when the player next connects to it. So a crash cannot leave a merge half done.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.clubs import membership
from tables.engine.refusal import Refusal, gettext_noop
from tables.models import Device, Entrant, Member, Player, PrivateLink
from tables.models.player import ids_of
from tables.tournaments.state import UNFINISHED

MAX_DEVICES = 20
MAX_MERGED_PLAYERS = 100
SIGNED_OUT_KEPT = timedelta(days=1)


class Browser(NamedTuple):
    """The one that is asking."""

    id: str
    player: str
    label: str


def register(browser: Browser) -> Player:
    """Give the browser a row, so that it is listed, and can be signed out, once another shares its player."""
    player, _ = Player.objects.get_or_create(id=browser.player)
    Device.objects.get_or_create(id=browser.id, defaults={"player": player, "label": browser.label})
    return player


@transaction.atomic
def become(browser: Browser, target: str) -> None:
    """The browser, and any others that are its player, become `target`, with all that they had."""
    locked = Player.objects.select_for_update().filter(id__in=[browser.player, target]).order_by("id")
    players = {player.pk: player for player in locked}
    if target not in players or any(player.merged_into_id for player in players.values()):
        raise Refusal("stale", gettext_noop("Another link was used at the same moment. Open this one again."))
    if own := players.get(browser.player):
        _merge(own, players[target])
    now = timezone.now()
    Device.objects.update_or_create(
        id=browser.id,
        defaults={
            "player_id": target,
            "label": browser.label,
            "linked_at": now,
            "changed_at": now,
            "signed_out": False,
        },
    )
    surplus = signed_in(target).order_by("-linked_at").values_list("id", flat=True)[MAX_DEVICES:]
    _sign_out(Device.objects.filter(id__in=list(surplus)))
    # Without its row a browser is a player by itself again. So the row of an id with a history stays.
    stale = Device.objects.filter(player_id=target, signed_out=True, changed_at__lt=now - SIGNED_OUT_KEPT)
    stale.exclude(id__in=ids_of(target)).delete()


def signed_in(player: str) -> QuerySet[Device]:
    return Device.objects.filter(player_id=player, signed_out=False)


@transaction.atomic
def sign_out_others(browser: Browser) -> None:
    _sign_out(signed_in(browser.player).exclude(id=browser.id))
    # One of them could otherwise come back with a link that it made beforehand.
    PrivateLink.objects.filter(kind=PrivateLink.Kind.DEVICE, player_id=browser.player).delete()
    PrivateLink.objects.filter(member__club__owner__player_id=browser.player).delete()


def _sign_out(devices: QuerySet[Device]) -> None:
    devices.update(signed_out=True, changed_at=timezone.now())


def _merge(old: Player, new: Player) -> None:
    _require_mergeable(old, new)
    for member in Member.objects.filter(player=old).order_by("club"):
        membership.unite_places(member.club_id, [old.pk, new.pk], new.pk)
    if old.name and not new.name:
        new.name, new.face, new.profile_changed_at = old.name, old.face, old.profile_changed_at
        new.save()
    old.links.filter(kind=PrivateLink.Kind.RECOVERY).update(player=new)
    old.links.all().delete()
    old.devices.update(player=new, changed_at=timezone.now())
    Player.objects.filter(Q(pk=old.pk) | Q(merged_into=old)).update(merged_into=new)


def _require_mergeable(old: Player, new: Player) -> None:
    entered = Entrant.objects.filter(tournament__phase__in=UNFINISHED)
    theirs = entered.filter(player__in=ids_of(new.pk)).values("tournament")
    if entered.filter(player__in=ids_of(old.pk), tournament__in=theirs).exists():
        template = gettext_noop(
            "Both browsers have entered the same tournament. Withdraw one, or try again after it."
        )
        raise Refusal("not_allowed", template)
    if Player.objects.filter(merged_into__in=[old, new]).count() >= MAX_MERGED_PLAYERS:
        template = gettext_noop(
            "A player can take over %(limit)s histories at most. Use a browser that has none."
        )
        raise Refusal("not_allowed", template, limit=MAX_MERGED_PLAYERS)
