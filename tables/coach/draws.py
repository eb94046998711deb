"""Every set of cards that a player can draw without busting."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tables.coach.notation import CARD_VALUES, TEN, CardValues, Ints

# In `Draws.after`, marks a card that leads to no row. Used as an index, -1 selects an array's last entry,
# so a caller appends the value of a bust to the array that it indexes.
BUSTED = -1


class Draws(NamedTuple):
    """One row for each set of cards, whatever its order. Row 0 is the empty set; smaller sets come first."""

    cards: list[CardValues]
    row_of: dict[CardValues, int]
    rows_by_size: list[slice]  # [n]: the rows that have n cards
    sizes: Ints  # the number of cards
    hard_totals: Ints  # the sum of their values, with aces as 1
    counts: Ints  # [row, value]: how many cards of that value
    after: Ints  # [row, value]: the row that one more card of that value leads to
    before: Ints  # the row without this row's highest card
    highest: Ints  # that card's value


@lru_cache(maxsize=128)
def possible_draws(most_points: int, most_cards: int) -> Draws:
    cards: list[CardValues] = [()]
    # The loop also visits the sets that it appends. A set is only extended by a card at least as high as its
    # highest, so each set is made exactly once.
    for drawn in cards:
        if len(drawn) < most_cards:
            values = range(max(drawn, default=1), min(most_points - sum(drawn), TEN) + 1)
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
    first_row_of_size = np.searchsorted(sizes, np.arange(sizes[-1] + 2)).tolist()
    return Draws(
        cards=cards,
        row_of=row_of,
        rows_by_size=[slice(start, stop) for start, stop in pairwise(first_row_of_size)],
        sizes=sizes,
        hard_totals=(counts * CARD_VALUES).sum(axis=1),
        counts=counts,
        after=after,
        before=np.array([row_of[drawn[:-1]] for drawn in cards]),
        highest=np.array([max(drawn, default=0) for drawn in cards]),
    )
