"""Hands to ask a learner about: for each cell of the chart, those whose best move is the chart's."""

from typing import Literal

from msgspec import Struct

from tables.coach.best_action import best_action
from tables.coach.chart import UP_CARDS, HandsByUpCard, Row, card_label
from tables.coach.notation import CardValues
from tables.engine.situation import Action


class Example(Struct, frozen=True, kw_only=True):
    chart: Literal["hard", "soft", "pairs"]
    row: str
    up: int
    cards: CardValues
    best: Action
    values: dict[Action, float]


def examples_of(openings: HandsByUpCard, hard: tuple[Row, ...], soft: tuple[Row, ...]) -> tuple[Example, ...]:
    totals = {(is_soft, row.label): row for is_soft, rows in ((False, hard), (True, soft)) for row in rows}
    examples: dict[tuple[CardValues, int], Example] = {}
    for column, up in enumerate(UP_CARDS):
        for hand in openings[up]:
            best, is_pair = best_action(hand.values), "split" in hand.values
            if is_pair or best == totals[hand.soft, str(hand.points)].cells[column].best:
                example = Example(
                    chart="pairs" if is_pair else "soft" if hand.soft else "hard",
                    row=card_label(hand.cards[0]) if is_pair else str(hand.points),
                    up=up,
                    cards=hand.cards,
                    best=best,
                    values=hand.values,
                )
                examples.setdefault((hand.cards, up), example)
    return tuple(examples.values())
