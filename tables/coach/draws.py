"""Every set of cards that a player can draw without busting."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tables.coach.game import CARD_VALUES, TEN, Hand, Ints

BUSTED = -1  # in `Draws.after`; as an index it finds an entry appended to an array


class Draws(NamedTuple):
    """One row for each set of cards, whatever its order. Row 0 is the empty set; smaller sets come first."""

    cards: list[Hand]
    row_of: dict[Hand, int]
    levels: list[slice]  # the rows of no cards, of one card, of two...
    sizes: Ints
    pips: Ints
    counts: Ints  # [row, value]: how many cards of that value
    after: Ints  # [row, value]: the row that one more card of that value leads to
    before: Ints  # the row without this row's highest card
    highest: Ints  # that card's value


@lru_cache(maxsize=128)
def possible_draws(most_pips: int, most_cards: int) -> Draws:
    cards: list[Hand] = [()]
    for drawn in cards:  # grows as it is read; adding cards in rising order meets each set once
        if len(drawn) < most_cards:
            values = range(max(drawn, default=1), min(most_pips - sum(drawn), TEN) + 1)
            cards.extend((*drawn, value) for value in values)

    row_of = {drawn: row for row, drawn in enumerate(cards)}
    counts = np.zeros((len(cards), TEN), dtype=np.intp)
    after = np.full((len(cards), TEN), BUSTED, dtype=np.intp)
    for row, drawn in enumerate(cards):
        for value in set(drawn):
            place = drawn.index(value)
            after[row_of[drawn[:place] + drawn[place + 1 :]], value - 1] = row
            counts[row, value - 1] = drawn.count(value)

    sizes = counts.sum(axis=1)
    level_starts = np.searchsorted(sizes, np.arange(sizes[-1] + 2)).tolist()
    return Draws(
        cards=cards,
        row_of=row_of,
        levels=[slice(start, stop) for start, stop in pairwise(level_starts)],
        sizes=sizes,
        pips=(counts * CARD_VALUES).sum(axis=1),
        counts=counts,
        after=after,
        before=np.array([row_of[drawn[:-1]] for drawn in cards]),
        highest=np.array([max(drawn, default=0) for drawn in cards]),
    )
