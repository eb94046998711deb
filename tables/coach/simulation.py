"""Plays the real engine by the coach's advice. The mean profit should match the computed edge."""

import random
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from msgspec import structs

from tables.coach.advice import advise
from tables.coach.side_bets import side_bet_edge
from tables.coach.strategy import analyse
from tables.engine import checkpoints, commands, legality, transitions
from tables.engine.money import tenths
from tables.engine.rules import MAX_STARTING_STACK, Rules
from tables.engine.shoe import SEED_BYTES
from tables.engine.side_bets import KINDS

AGREEING_STANDARD_ERRORS = 3

_PLAYER = "player"
_BET = 1
_NOW_MS = 0  # time stands still, so no timer runs out


class Sample(NamedTuple):
    rounds: int
    mean: float
    standard_error: float

    def agrees_with(self, edge: float) -> bool:
        return abs(self.mean - edge) <= AGREEING_STANDARD_ERRORS * self.standard_error


def computed_edge(rules: Rules) -> float:
    """What `play_rounds` should give on average."""
    side = sum(side_bet_edge(kind, rules.decks) for kind in KINDS) if rules.side_bets else 0
    return analyse(rules).player_edge + side


def play_rounds(rules: Rules, rounds: int, seed: int) -> Iterator[float]:
    """Each round's profit per chip of opening bet, for one player with enough chips for every action.

    Where there are side bets, each of them is as large as the bet.
    """
    side = commands.SideAmounts(pair=_BET, poker=_BET) if rules.side_bets else None
    shuffles = random.Random(seed)

    def new_seed() -> bytes:
        return shuffles.randbytes(SEED_BYTES)

    rules = structs.replace(rules, min_bet=_BET, starting_stack=MAX_STARTING_STACK)
    checkpoint = checkpoints.first_checkpoint(rules=rules, host=_PLAYER, cards=[])
    table = transitions.wake("SIMULATION", checkpoint, 0, _NOW_MS, new_seed).table
    table = transitions.apply(table, commands.Sit("Coach"), _PLAYER, _NOW_MS, new_seed).table
    for _ in range(rounds):
        seat = table.seats[0]
        stack_before_tenths = seat.stack_tenths
        command: commands.Command = commands.Bet(seat.number, table.round, _BET, side=side)
        while True:
            table = transitions.apply(table, command, _PLAYER, _NOW_MS, new_seed).table
            seat = table.seats[0]
            if seat.prompt is None:
                break
            advice = advise(legality.situation(table, seat, legality.actions(table, seat)))
            command = commands.Act(seat.number, seat.prompt, advice.best)
        yield (seat.stack_tenths - stack_before_tenths) / tenths(_BET)


def summarise(profits: Iterable[float]) -> Sample:
    """Needs at least two rounds. It keeps only running sums, so a long simulation uses no more memory."""
    rounds, total, squares = 0, 0.0, 0.0
    for profit in profits:
        rounds += 1
        total += profit
        squares += profit**2
    mean = total / rounds
    variance = max(squares - rounds * mean**2, 0) / (rounds - 1)
    return Sample(rounds, mean, sqrt(variance / rounds))
