"""Where every chip went. Amounts are tenths of a chip."""

from django.db import models

from tables.engine.faces import default_face
from tables.engine.money import chips
from tables.models.player import Player, ids_of

REMEMBERED_NAMES = 20


def faces_by_name(player_id: str) -> dict[str, str]:
    """The names that a player has used lately, the likeliest to be their own first, each with its face."""
    standings = Standing.objects.filter(player__in=ids_of(player_id)).order_by("-table__active_at", "number")
    faces: dict[str, str] = {}
    for standing in standings.only("player", "name", "face", "bot")[:REMEMBERED_NAMES]:
        faces.setdefault(standing.name, standing.shown_face)
    return faces


def standings_in_record_of(player_id: str) -> models.QuerySet["Standing"]:
    ids = ids_of(player_id)
    return Standing.objects.filter(models.Q(player__in=ids) | models.Q(first_player__in=ids))


class Standing(models.Model):
    """One player under one name at one table, summed over their sittings. A bot's has no player."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="standings", db_index=False)
    number = models.BigIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="standings")
    # If a move link has given it to `player`: whose it was first. It stays in both players' records.
    first_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="moved_standings")
    name = models.CharField(max_length=128)
    face = models.CharField(max_length=32, blank=True)
    bot = models.BooleanField()
    buy_ins = models.PositiveIntegerField()
    net_tenths = models.BigIntegerField()
    wins = models.PositiveIntegerField()
    pushes = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_standing_per_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def shown_face(self) -> str:
        """A standing from before there were faces has none stored."""
        return self.face or default_face(self.player_id or "", self.name, bot=self.bot)


class Sitting(models.Model):
    """From buying in to cashing out. Its ledger adds up to its chips, and to zero once it has ended."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="sittings", db_index=False)
    number = models.BigIntegerField()
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="sittings")
    seat = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_sitting_per_number")]

    def __str__(self) -> str:
        return f"{self.standing} in seat {self.seat + 1}"


class LedgerEntry(models.Model):
    """Append-only. `version` and `position` say which change of the table wrote it."""

    class Kind(models.TextChoices):
        BUY_IN = "buy_in"
        TOP_UP = "top_up"
        ROUND = "round"
        ADJUSTMENT = "adjustment"
        CASH_OUT = "cash_out"

    table = models.ForeignKey("Table", models.CASCADE, related_name="ledger", db_index=False)
    version = models.BigIntegerField()
    position = models.PositiveSmallIntegerField()
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=16, choices=Kind.choices)
    amount_tenths = models.BigIntegerField()
    round_number = models.BigIntegerField()
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "ledger"
        constraints = [
            models.UniqueConstraint(fields=["table", "version", "position"], name="each_movement_once")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {chips(self.amount_tenths):+,}"
