"""What the coach made of recorded rounds. Worked out only when someone asks; amounts are tenths of a chip."""

from django.db import models

from tables.models.ledger import Standing
from tables.models.rounds import Round


class RoundGrade(models.Model):
    """Written together with the round's share of each scorecard, so it also marks the round as counted."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="grade")
    # For each decision, every offered action's expected profit per chip. Null if the coach could not say.
    values = models.JSONField(null=True)
    # For each decision, why it is no mistake: "best", "chart" or "count". Null for a mistake.
    defences = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Grade of {self.round}"


class Scorecard(models.Model):
    """A standing's running totals over its graded rounds."""

    standing = models.OneToOneField(Standing, models.CASCADE, primary_key=True, related_name="scorecard")
    hands = models.PositiveIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    best_decisions = models.PositiveIntegerField(default=0)
    hinted = models.PositiveIntegerField(default=0)  # decisions that are not among `decisions`
    side_net_tenths = models.BigIntegerField(default=0)
    given_up_tenths = models.FloatField(default=0)
    forced_cost_tenths = models.FloatField(default=0)
    deal_luck_tenths = models.FloatField(default=0)
    draw_luck_tenths = models.FloatField(default=0)
    worst_mistake_tenths = models.FloatField(default=0)
    worst_mistake_round = models.BigIntegerField(null=True)
    highlights = models.JSONField(default=list)  # the best hand of each kind

    def __str__(self) -> str:
        return f"Scorecard of {self.standing}"


class Mistake(models.Model):
    """A player's own decision that had no defence. Card values are 1 for an ace to 10."""

    standing = models.ForeignKey(Standing, models.CASCADE, related_name="mistakes", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="mistakes")
    position = models.PositiveSmallIntegerField()  # among the round's decisions
    points = models.PositiveSmallIntegerField()
    soft = models.BooleanField()
    pair = models.PositiveSmallIntegerField()  # 0 if the hand could not be split
    up = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=16)
    best = models.CharField(max_length=16)
    cost_tenths = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["standing", "-cost_tenths"], name="worst_mistakes_first")]

    def __str__(self) -> str:
        return f"{self.action} on {self.points}"

    @property
    def replay_step(self) -> int:
        """A replay counts from 1, and its first step is the deal."""
        return self.position + 2
