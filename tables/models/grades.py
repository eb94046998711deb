"""What the coach made of recorded rounds. Worked out only when someone asks; amounts are tenths of a chip."""

from django.db import models

from tables.models.ledger import Standing
from tables.models.rounds import Round


class RoundGrade(models.Model):
    """Written together with the round's share of each scorecard, so it also marks the round as counted."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="grade")
    # For each decision, every offered action's expected profit per chip. Null if the coach could not say.
    values = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Grade of {self.round}"


class Scorecard(models.Model):
    """A standing's running totals over its graded rounds."""

    standing = models.OneToOneField(Standing, models.CASCADE, primary_key=True, related_name="scorecard")
    hands = models.PositiveIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    best_decisions = models.PositiveIntegerField(default=0)
    given_up_tenths = models.FloatField(default=0)
    forced_cost_tenths = models.FloatField(default=0)
    deal_luck_tenths = models.FloatField(default=0)
    draw_luck_tenths = models.FloatField(default=0)
    worst_mistake_tenths = models.FloatField(default=0)
    worst_mistake_round = models.BigIntegerField(null=True)
    highlights = models.JSONField(default=list)  # the best hand of each kind

    def __str__(self) -> str:
        return f"Scorecard of {self.standing}"
