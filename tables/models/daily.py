"""The daily ten: each date's puzzles, and each player's one attempt at them."""

from django.db import models
from django.utils import timezone

from tables.models.player import Player


class DailyTen(models.Model):
    """Stored when it is first asked for, so that an upgrade during the day changes nobody's puzzles."""

    day = models.DateField(primary_key=True)
    puzzles_json = models.TextField()

    def __str__(self) -> str:
        return str(self.day)


class DailyAttempt(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_attempts", db_index=False)
    ten = models.ForeignKey(DailyTen, models.CASCADE, related_name="attempts")
    actions = models.JSONField(default=list)  # the answers so far, in order
    finished = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "ten"], name="one_attempt_a_day")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.ten_id}"
