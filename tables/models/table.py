from typing import Any, Self

import msgspec
from django.db import models, transaction
from django.db.models import Case, Exists, OuterRef, Q, When, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from tables import labels
from tables.engine import view
from tables.engine.names import isolated
from tables.engine.records import Checkpoint
from tables.engine.rules import Rules, matching_preset
from tables.engine.state import owner_name
from tables.models.codes import LENGTH, find_code, new_code
from tables.models.ledger import Standing, standings_in_record_of
from tables.models.player import Player, ids_of

LOBBY_TABLES = 50
OWN_OPEN_TABLES = 8
OWN_FINISHED_TABLES = 4
OWN_SOLO_TABLES = 2
PLAY_NOW_BOTS = 3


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
        ids, sat_at = ids_of(player_id), standings_in_record_of(player_id).values("table_id")
        mine = self.filter(Q(owner__in=ids) | Q(host__in=ids) | Q(pk__in=sat_at))
        return mine.defer("checkpoint_json").order_by("-active_at")

    def to_return_to(self, player_id: str) -> list["Table"]:
        """A player's latest tables. Each kind has its own limit, so that no kind pushes out another."""
        ids = ids_of(player_id)
        friends = Standing.objects.filter(table=OuterRef("pk"), bot=False).exclude(player__in=ids)
        # A host may add a bot while waiting for friends, so only a table like that of Play now counts.
        as_play_now = Q(bots__gte=PLAY_NOW_BOTS, options__bet_seconds=0, options__turn_seconds=0)
        alone = Q(owner__in=ids, name="", listed=False) & ~Exists(friends) & (as_play_now | Q(closed=True))
        limit = Case(
            When(alone, then=OWN_SOLO_TABLES),
            When(closed=True, then=OWN_FINISHED_TABLES),
            default=OWN_OPEN_TABLES,
        )
        kind = Case(When(alone, then=0), When(closed=True, then=1), When(owner__in=ids, then=2), default=3)
        place = Window(RowNumber(), partition_by=kind, order_by="-active_at")
        return list(
            self.of_player(player_id)
            .filter(tournament=None)
            .alias(place=place)
            .filter(place__lte=limit)
            .order_by("closed", "-active_at")
        )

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
    owner_name = models.CharField(max_length=128, blank=True, editable=False)
    options = models.JSONField(editable=False)
    listed = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    seats_taken = models.PositiveSmallIntegerField(default=0, editable=False)
    bots = models.PositiveSmallIntegerField(default=0, editable=False)  # seats that a bot would give up

    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, editable=False, related_name="tables"
    )
    stage = models.CharField(max_length=8, blank=True, editable=False)
    stage_number = models.PositiveSmallIntegerField(default=0, editable=False)

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["-active_at"], condition=models.Q(listed=True, closed=False), name="lobby_order"
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "stage", "stage_number"], name="each_stage_table_once"
            )
        ]

    def __str__(self) -> str:
        name = self.title if self.stage else self.name
        return f"{name} ({self.code})" if name else self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def title(self) -> str:
        """static/js/common/table-title.js gives the same."""
        if self.stage:
            return f"{isolated(self.name) or gettext('Tournament')} · {self.stage_title}"
        if self.name or not self.owner_name:
            return isolated(self.name) or gettext("Game night")
        return gettext("%(name)s’s table") % {"name": isolated(self.owner_name)}

    @property
    def people_seated(self) -> int:
        return self.seats_taken - self.bots

    @property
    def recap_token(self) -> str:
        """Names the table's recap without giving away its code, which is an invitation."""
        return f"{self.pk}-{salted_hmac('recap', self.code, algorithm='sha256').hexdigest()[:20]}"

    @property
    def stage_title(self) -> str:
        return labels.stage_table(self.stage, self.stage_number)

    @property
    def rules(self) -> Rules:
        return msgspec.convert(self.options, Rules)

    @property
    def checkpoint(self) -> Checkpoint:
        return msgspec.json.decode(self.checkpoint_json, type=Checkpoint)

    @property
    def tournament_code(self) -> str | None:
        """From the checkpoint, so that it also works for a row made while the database is down."""
        contest = self.checkpoint.setup.contest if self.tournament_id or not self.pk else None
        return contest.organiser if contest else None

    def take(self, checkpoint: Checkpoint) -> None:
        setup = checkpoint.setup
        self.checkpoint_json = msgspec.json.encode(checkpoint).decode()
        self.recorded_version = checkpoint.version
        self.name = setup.name
        self.host_id = setup.host
        self.owner_id = setup.owner
        self.owner_name = owner_name(setup, checkpoint.seats, checkpoint.standings)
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
            "owner_name": self.owner_name,
            "seats_taken": self.seats_taken,
            "bots": self.bots,
            "locked": self.locked,
            "practice": self.practice,
            "preset": matching_preset(self.rules),
            "rules": self.options,
        }
