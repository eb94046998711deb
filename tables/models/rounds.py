"""Settled rounds and retired shoes."""

import msgspec
from django.db import models

from tables.engine.records import RetiredShoe, RoundRecord
from tables.engine.results import ShoeProof
from tables.models.ledger import Sitting
from tables.models.table import Table


class Round(models.Model):
    """`record` is the whole round; its hands and decisions are also rows, for filters and sums."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds", db_index=False)
    number = models.BigIntegerField()
    settled_at = models.DateTimeField()
    dealer_net_tenths = models.BigIntegerField()
    commitment = models.CharField(max_length=64)
    record_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="each_round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def record(self) -> RoundRecord:
        return msgspec.json.decode(self.record_json, type=RoundRecord)


class Hand(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="hands")
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="hands")
    position = models.PositiveSmallIntegerField()
    cards = models.CharField(max_length=80)
    rank = models.CharField(max_length=24)
    outcome = models.CharField(max_length=8)
    stake_tenths = models.BigIntegerField()
    net_tenths = models.BigIntegerField()

    def __str__(self) -> str:
        return self.cards


class Decision(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="decisions")
    position = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    hand = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=16)
    by = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.action


class Shoe(models.Model):
    """Written only on retirement, so a live seed is never here. An empty seed was lost with Redis's data."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="shoes", db_index=False)
    round_number = models.BigIntegerField()
    scheme = models.PositiveSmallIntegerField()
    commitment = models.CharField(max_length=64)
    decks = models.PositiveSmallIntegerField()
    entropy = models.JSONField()
    seed = models.CharField(max_length=64, blank=True)
    lost_in_restore = models.BooleanField(default=False, db_default=False)
    retired_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "round_number"], name="each_shoe_once")]

    def __str__(self) -> str:
        return self.commitment[:12]

    @property
    def retired(self) -> RetiredShoe:
        proof = ShoeProof(
            scheme=self.scheme,
            commitment=self.commitment,
            decks=self.decks,
            entropy=self.entropy,
            seed=self.seed or None,
        )
        return RetiredShoe(round=self.round_number, proof=proof, lost_in_restore=self.lost_in_restore)
