"""Choosing a few decisions that teach something: close enough to get wrong, and clear enough to matter."""

import random
from collections.abc import Sequence

from msgspec import Struct

from tables.coach.examples import Example
from tables.coach.explanation import Explanation, explain
from tables.coach.notation import TEN
from tables.engine.cards import RANKS, SUITS, Card
from tables.engine.hand_actions import first_decision
from tables.engine.rules import Rules

HOW_MANY = {"hard": 4, "soft": 3, "pairs": 3}
# How far the best move must lead the next, per chip. Below this it hardly matters, and above it is obvious.
LEAST_LEAD, MOST_LEAD = 0.015, 0.2
LOWEST_HARD_TOTAL = 9  # Nobody needs to be told to hit less, although another move may be close in value.


class Puzzle(Struct, frozen=True, kw_only=True):
    """It is stored: add fields only with defaults."""

    hand: tuple[Card, ...]
    up_card: Card
    explanation: Explanation


def choose(rules: Rules, examples: Sequence[Example], seed: bytes) -> list[Puzzle]:
    """The same seed gives the same puzzles. No two are from one row of the chart."""
    chance = random.Random(seed)
    chosen: list[Example] = []
    for chart, count in HOW_MANY.items():
        candidates = [each for each in examples if each.chart == chart and _is_instructive(each)]
        rows = chance.sample(sorted({each.row for each in candidates}), count)
        for row in rows:
            # The move is drawn before the hand, or the answer would too often be to hit.
            move = chance.choice(sorted({each.best for each in candidates if each.row == row}))
            chosen.append(
                chance.choice([each for each in candidates if (each.row, each.best) == (row, move)])
            )
    chance.shuffle(chosen)
    return [_dealt(rules, example, chance) for example in chosen]


def _is_instructive(example: Example) -> bool:
    best, second, *_ = sorted(example.values.values(), reverse=True)
    is_obvious = example.chart == "hard" and sum(example.cards) < LOWEST_HARD_TOTAL
    return LEAST_LEAD <= best - second <= MOST_LEAD and not is_obvious


def _dealt(rules: Rules, example: Example, chance: random.Random) -> Puzzle:
    values = (*chance.sample(example.cards, 2), example.up)
    ranks = {value: chance.choice(RANKS[TEN - 1 :]) if value == TEN else RANKS[value - 1] for value in values}
    *hand, up_card = (
        ranks[value] + suit for value, suit in zip(values, chance.sample(SUITS, 3), strict=True)
    )
    return Puzzle(
        hand=tuple(hand), up_card=up_card, explanation=explain(first_decision(rules, hand, up_card))
    )
