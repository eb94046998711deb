"""Clubs: their members, their evenings, and the points that their tournaments gave."""

from typing import Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.engine.rules import Rules
from tables.models.codes import LENGTH, new_code
from tables.models.player import Player
from tables.models.table import Table
from tables.models.tournament import Tournament


class ClubQuerySet(models.QuerySet["Club"]):
    def of_player(self, player_id: str) -> Self:
        return self.filter(members__player_id=player_id, members__has_left=False).order_by("-changed_at")


class Club(models.Model):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=256)
    owner = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    options = models.JSONField(editable=False)
    rounds = models.PositiveSmallIntegerField(editable=False)  # in each stage of its tournaments
    season = models.PositiveIntegerField(default=1, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # An open page compares this to know when to load the standings again.
    changed_at = models.DateTimeField(auto_now=True)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def rules(self) -> Rules:
        return msgspec.convert(self.options, Rules)


class FormerClubCode(models.Model):
    """A link that was replaced. It still leads members to the club, and nobody else."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=LENGTH, unique=True)

    def __str__(self) -> str:
        return self.code


class Member(models.Model):
    """Points belong to the member and not to the player, so that a place can be given to another browser."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=128)
    face = models.CharField(max_length=32)
    joined_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)  # The row stays, so that coming back restores the points.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="each_member_once")]

    def __str__(self) -> str:
        return self.name


class Evening(models.Model):
    """One of a club's tables or tournaments."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="evening")
    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="evening")
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.played)

    @property
    def played(self) -> Table | Tournament:
        played = self.table or self.tournament
        assert played
        return played


class Finish(models.Model):
    """How a member did in one of the club's tournaments. Written in the transaction that ends it."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="finishes", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="finishes")
    season = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["evening", "member"], name="each_finish_once")]

    def __str__(self) -> str:
        return f"{self.member}: place {self.place}"


class Champion(models.Model):
    """Who led a season when it ended, as they were called then. Members who tie share it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="champions")
    season = models.PositiveIntegerField()
    name = models.CharField(max_length=128)
    face = models.CharField(max_length=32)
    points = models.PositiveIntegerField()
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name}, season {self.season}"
