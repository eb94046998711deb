"""Every hand that one player can get from a full shoe against one up card, with its actions' values."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import factorial, perm, prod
from typing import NamedTuple

from tables.coach.notation import CARD_VALUES, CardValues
from tables.coach.profits import ProfitTable, profit_table
from tables.coach.splits import split_value
from tables.coach.unseen import unseen_cards
from tables.engine.cards import DECK, VALUES
from tables.engine.hand_actions import Turn, allowed_actions, pair_key
from tables.engine.hands import HandSummary
from tables.engine.rules import Rules
from tables.engine.situation import Action


class ValuedHand(NamedTuple):
    """A hand on which the player has a decision to make."""

    cards: CardValues
    points: int
    soft: bool
    chance: float  # that these cards are dealt, in any order, and the dealer has no blackjack
    values: dict[Action, float]  # for the actions that the rules allow, and no others


def profits_of_every_hand(rules: Rules, up: int) -> ProfitTable:
    """Every hand can be drawn from a hand of no cards, so that hand's table has a row for each of them."""
    return profit_table(rules, HandSummary.of(()), up, unseen_cards(rules.decks, [up]))


def opening_hands(rules: Rules, up: int, table: ProfitTable) -> list[ValuedHand]:
    """Every first two cards except a blackjack."""
    hands = []
    for cards in combinations_with_replacement(CARD_VALUES, 2):
        row = table.hands.draws.row_of[cards]
        summary = table.hands.summary(row)
        if summary.is_blackjack:
            continue
        may_split = "split" in allowed_actions(Turn(hand=summary, up=up, is_pair=True), rules)
        for share, matches in _ways_to_pair(rules, cards, up) if may_split else [(1, None)]:
            actions = allowed_actions(Turn(hand=summary, up=up, is_pair=matches is not None), rules)
            values = table.values(row)
            if matches is not None:
                unseen = unseen_cards(rules.decks, (*cards, up))
                values["split"] = split_value(rules, cards[0], up, unseen, matches, hands_held=1)
            hands.append(_valued_hand(table, row, {action: values[action] for action in actions}, share))
    return hands


def longer_hands(rules: Rules, up: int, table: ProfitTable, size: int) -> list[ValuedHand]:
    """Every hand of `size` cards, three or more, that the shoe can deal and that is not finished."""
    hands = []
    rows = table.hands.draws.rows_by_size[size]
    for row in range(rows.start, rows.stop):
        actions = allowed_actions(Turn(hand=table.hands.summary(row), up=up), rules)
        if actions and table.chance[row] > 0:
            values = table.values(row)
            hands.append(_valued_hand(table, row, {action: values[action] for action in actions}))
    return hands


def _valued_hand(table: ProfitTable, row: int, values: dict[Action, float], share: float = 1) -> ValuedHand:
    cards, summary = table.hands.draws.cards[row], table.hands.summary(row)
    orders = factorial(len(cards)) // prod(factorial(cards.count(value)) for value in set(cards))
    return ValuedHand(cards, summary.points, summary.soft, orders * float(table.chance[row]) * share, values)


def _ways_to_pair(rules: Rules, cards: CardValues, up: int) -> Iterator[tuple[float, int | None]]:
    """Divide the deals of these two values by whether they are a pair.

    Yields each case's share of those deals, and how many unseen cards would match the pair, or None if the
    cards are not a pair. Only two tens under `split_by: rank` have several cases: a pair of each of the four
    ranks, and two different ranks.
    """
    if cards[0] != cards[1]:
        yield 1, None
        return
    in_one_deck = Counter(pair_key(card, rules) for card in DECK if VALUES[card] == cards[0])
    group_sizes = [count * rules.decks for count in in_one_deck.values()]
    if up == cards[0]:
        group_sizes[0] -= 1  # the groups are the same size, so it does not matter which the up card is from
    shares = [perm(size, 2) / perm(sum(group_sizes), 2) for size in group_sizes]
    for share, size in zip(shares, group_sizes, strict=True):
        yield share, size - 2
    if len(group_sizes) > 1:
        yield 1 - sum(shares), None
