"""Who plays: a player, the browsers that they use, and the private links that let another browser in."""

import hashlib
from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone


class Player(models.Model):
    """Someone who has sat down, hosted or made a profile. The id is that of their first browser."""

    id = models.CharField(primary_key=True, max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=128, blank=True, db_default="")
    face = models.CharField(max_length=32, blank=True, db_default="")
    profile_changed_at = models.DateTimeField(null=True, editable=False)
    # Set when two players turn out to be one. History keeps this id, so read it through `ids_of`.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, editable=False, related_name="merged")

    def __str__(self) -> str:
        return self.id


def ids_of(player_id: str) -> models.QuerySet[Player, Any]:
    """A subquery of the player's id and of those that were merged into it."""
    return Player.objects.filter(models.Q(id=player_id) | models.Q(merged_into=player_id)).values("id")


class Identity(NamedTuple):
    """Who a browser is."""

    player: str | None  # None if it has been signed out
    former_ids: tuple[str, ...] = ()


class Device(models.Model):
    """A browser that has shared a player with another. A browser with no row is a player by itself."""

    id = models.CharField(primary_key=True, max_length=32)  # what its cookie holds
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    label = models.CharField(max_length=40, blank=True)
    linked_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    signed_out = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.label or self.id


def identity_of(device_id: str) -> Identity:
    rows = Device.objects.filter(id=device_id).values_list("player", "signed_out", "player__merged")
    if not rows:
        return Identity(device_id)
    player, signed_out, _ = rows[0]
    return Identity(None) if signed_out else Identity(player, tuple(sorted(row[2] for row in rows if row[2])))


class PrivateLink(models.Model):
    """It works once. Only a hash of its token is stored, so neither a backup nor the admin gives it away."""

    class Kind(models.TextChoices):
        DEVICE = "device"
        RECOVERY = "recovery"
        MEMBERSHIP = "membership"

    digest = models.CharField(max_length=64, unique=True)
    kind = models.CharField(max_length=16, choices=Kind.choices)
    # Whom it makes the browser or, for a membership, whose place in a club it gives.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="links")
    next_path = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    used_by = models.CharField(max_length=32, blank=True)  # a browser's id

    def __str__(self) -> str:
        return f"{self.get_kind_display()} link"

    @staticmethod
    def digest_of(token: str) -> str:
        return hashlib.sha256(token.encode(errors="replace")).hexdigest()

    @property
    def is_usable(self) -> bool:
        return not self.used_by and (self.expires_at is None or timezone.now() < self.expires_at)
