from typing import Any, Self

import msgspec
from django.db import models, transaction
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils import timezone

from tables.engine import view
from tables.engine.records import Checkpoint
from tables.engine.rules import Rules, matching_preset
from tables.models.codes import LENGTH, find_code, new_code
from tables.models.ledger import Standing
from tables.models.player import Player

LOBBY_TABLES = 50


class TableQuerySet(models.QuerySet["Table"]):
    def with_code(self, typed: str) -> Self:
        """The table with this code, however it was typed, or with this link."""
        return self.filter(code=find_code(typed) or "")

    def in_lobby(self) -> Self:
        return (
            self.filter(listed=True, closed=False)
            .defer("checkpoint_json")
            .order_by("-active_at")[:LOBBY_TABLES]
        )

    def of_player(self, player_id: str) -> Self:
        """The tables that a player owns, hosts or has sat at, the latest first."""
        sat_at = Standing.objects.filter(player_id=player_id).values("table_id")
        mine = self.filter(
            models.Q(owner_id=player_id) | models.Q(host_id=player_id) | models.Q(pk__in=sat_at)
        )
        return mine.defer("checkpoint_json").order_by("-active_at")

    def to_return_to(self, player_id: str, count: int) -> list["Table"]:
        """A player's latest open tables. Games against only bots never push out a table with friends."""
        friends = Standing.objects.filter(table=models.OuterRef("pk"), bot=False).exclude(player_id=player_id)
        only_bots = models.Q(owner_id=player_id, bots__gt=0, name="") & ~models.Exists(friends)
        latest_of_each_kind: list[Any] = list(
            self.of_player(player_id)
            .filter(closed=False)
            .annotate(only_bots=models.Case(models.When(only_bots, then=True), default=False))
            .annotate(place=models.Window(RowNumber(), partition_by="only_bots", order_by="-active_at"))
            .filter(place__lte=count)
        )
        room_for_bots = max(1, count - sum(not table.only_bots for table in latest_of_each_kind))
        return [table for table in latest_of_each_kind if not table.only_bots or table.place <= room_for_bots]

    def create_from(self, checkpoint: Checkpoint) -> "Table":
        table = Table()
        table.take(checkpoint)
        with transaction.atomic():
            if table.host_id:
                Player.objects.get_or_create(id=table.host_id)
            table.save()
        return table


class Table(models.Model):
    """A table as last recorded.

    To change one, send it a command: the live table never reads edits to this row.
    """

    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    active_at = models.DateTimeField(default=timezone.now, editable=False)
    checkpoint_json = models.TextField(editable=False)
    # Copies of the checkpoint's fields, for lists and filters.
    recorded_version = models.BigIntegerField(default=0, editable=False)
    name = models.CharField(max_length=256, blank=True)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted_tables")
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="owned_tables")
    options = models.JSONField(editable=False)
    listed = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    seats_taken = models.PositiveSmallIntegerField(default=0, editable=False)
    bots = models.PositiveSmallIntegerField(default=0, editable=False)  # seats that a bot would give up

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["-active_at"], condition=models.Q(listed=True, closed=False), name="lobby_order"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def rules(self) -> Rules:
        return msgspec.convert(self.options, Rules)

    @property
    def checkpoint(self) -> Checkpoint:
        return msgspec.json.decode(self.checkpoint_json, type=Checkpoint)

    def take(self, checkpoint: Checkpoint) -> None:
        setup = checkpoint.setup
        self.checkpoint_json = msgspec.json.encode(checkpoint).decode()
        self.recorded_version = checkpoint.version
        self.name = setup.name
        self.host_id = setup.host
        self.owner_id = setup.owner
        self.options = view.rules(setup.rules)
        self.listed = setup.listed
        self.locked = setup.locked
        self.closed = setup.closed
        self.practice = setup.practice
        self.seats_taken = len(checkpoint.seats)
        self.bots = sum(seat.bot and not seat.reserved_for for seat in checkpoint.seats)

    def summary(self) -> dict[str, Any]:
        """The table as the lobby lists it."""
        return {
            "code": self.code,
            "name": self.name,
            "seats_taken": self.seats_taken,
            "bots": self.bots,
            "locked": self.locked,
            "practice": self.practice,
            "preset": matching_preset(self.rules),
            "rules": self.options,
        }
