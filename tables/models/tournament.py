"""Tournaments. Unlike a table, a tournament changes seldom, so its state lives here and not in Redis."""

from typing import Any, Self

import msgspec
from django.db import models
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from tables.engine.names import isolated
from tables.models.codes import LENGTH, find_code
from tables.models.player import Player, ids_of
from tables.tournaments.state import Entrant as EntrantState
from tables.tournaments.state import Tournament as TournamentState

OWN_TOURNAMENTS = 4


def title_of(tournament: TournamentState) -> str:
    """static/js/tournament/titles.js gives the same."""
    return _title(tournament.name, tournament.name_of(tournament.owner) or "")


def _title(name: str, owner_name: str) -> str:
    if name or not owner_name:
        return isolated(name) or gettext("Tournament")
    return gettext("%(name)s’s tournament") % {"name": isolated(owner_name)}


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def with_code(self, typed: str) -> Self:
        return self.filter(code=find_code(typed) or "")

    def of_player(self, player_id: str) -> Self:
        entered = Entrant.objects.filter(player__in=ids_of(player_id)).values("tournament_id")
        return self.filter(models.Q(owner__in=ids_of(player_id)) | models.Q(pk__in=entered)).order_by(
            "-active_at"
        )

    def to_return_to(self, player_id: str) -> list["Tournament"]:
        """The latest few that are not over, and then as many that have finished.

        Those without a friend are counted apart, so that trying the button pushes out no real one.
        """
        friends = Entrant.objects.filter(tournament=models.OuterRef("pk"), bot=False)
        has_friends = models.Exists(friends.exclude(player__in=ids_of(player_id)))
        is_finished = models.Case(models.When(phase="finished", then=1), default=0)
        is_alone = models.Case(models.When(~has_friends & models.Q(name=""), then=1), default=0)
        place = models.Window(RowNumber(), partition_by=[is_finished, is_alone], order_by="-active_at")
        own = self.of_player(player_id).exclude(phase="cancelled").defer("state_json").alias(place=place)
        return list(own.filter(place__lte=OWN_TOURNAMENTS).order_by(is_finished, "-active_at"))


class Tournament(models.Model):
    """To change one, send it a command. The other columns are copies from `state`, for lists and filters."""

    code = models.CharField(max_length=LENGTH, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    active_at = models.DateTimeField(default=timezone.now, editable=False)
    state_json = models.TextField(editable=False)
    # From when a worker should look after it; null once it is over and its tables have closed.
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)

    version = models.BigIntegerField(default=0, editable=False)
    name = models.CharField(max_length=256, blank=True)
    phase = models.CharField(max_length=16, db_index=True)
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="owned_tournaments")
    owner_name = models.CharField(max_length=128, blank=True)
    entrant_count = models.PositiveSmallIntegerField(default=0)

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def title(self) -> str:
        return _title(self.name, self.owner_name)

    @property
    def state(self) -> TournamentState:
        return msgspec.json.decode(self.state_json, type=TournamentState)

    def take(self, tournament: TournamentState) -> None:
        self.state_json = msgspec.json.encode(tournament).decode()
        self.code = tournament.code
        self.version = tournament.version
        self.name = tournament.name
        self.phase = tournament.phase
        self.owner_id = tournament.owner
        self.owner_name = tournament.name_of(tournament.owner) or ""
        self.entrant_count = len(tournament.entrants)

    def summary(self) -> dict[str, Any]:
        """As Your tables lists it."""
        fields = ("code", "name", "owner_name", "phase", "entrant_count", "active_at")
        return {field: getattr(self, field) for field in fields}


class Entrant(models.Model):
    """A copy of one entrant in a tournament's state, so that a player's tournaments can be found."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    entry = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    name = models.CharField(max_length=128)
    face = models.CharField(max_length=32)
    bot = models.BooleanField()
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "entry"], name="each_entrant_once")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def copy_of(cls, row: Tournament, entrant: EntrantState) -> Self:
        player_id = None if entrant.bot else entrant.player or None
        fields = {name: getattr(entrant, name) for name in ("entry", "name", "face", "bot", "place")}
        return cls(tournament=row, player_id=player_id, **fields)
