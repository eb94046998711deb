"""Games played by the real engine and written to the database by the real writer."""

import random

from django.db import transaction
from msgspec import structs

from tables import coach
from tables.engine import legality
from tables.history import gradebook, grading
from tables.live.recording import rows
from tables.models import Table


def play_round(game, bets, choose):
    """Of several seats that are asked at once, any may answer first."""
    chance = random.Random(game.table.round)
    game.bet(*bets)
    while game.table.phase != "betting":
        seat = chance.choice([seat for seat in game.table.seats if seat.prompt])
        situation = legality.situation(game.table, seat, legality.actions(game.table, seat))
        game.play_seat(seat.number, choose(seat.number, situation))


def play_at_random(game, rounds, seed=0):
    """Splits whenever it can, since splits make the longest and most tangled rounds."""
    chance = random.Random(seed)

    def choose(seat, situation):
        return "split" if "split" in situation.actions else chance.choice(situation.actions)

    for _ in range(rounds):
        play_round(game, [chance.choice([10, 25, 100]) for _ in game.table.seats], choose)
    return game


def perfectly(seat, situation):
    return coach.advise(situation).best


def record(game, table=None, *, leaving_out=(), practice=None):
    """Writes what the game has not yet recorded. `practice=False` lets chosen cards count as real ones."""
    records, game.records = game.records, []
    if table is None:
        checkpoint = records[0].checkpoint
        if practice is not None:
            checkpoint = structs.replace(
                checkpoint, setup=structs.replace(checkpoint.setup, practice=practice)
            )
        table = Table.objects.create_from(checkpoint)
    kept = [each for each in records if not (each.round and each.round.result.round in leaving_out)]
    with transaction.atomic():
        rows.write([(table, each) for each in kept])
    return Table.objects.get(pk=table.pk)


def grade(table, first=0, last=None):
    """What the grader does, here and now."""
    rounds = gradebook.ungraded(table.pk, first, last, limit=10_000)
    gradebook.enter(table.pk, rounds, grading.grade_all([row.record_json for row in rounds]))
