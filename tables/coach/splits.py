"""The expected profit of a split, which is an approximation.

One hand of the split is valued exactly, against the cards that are unseen at the moment of splitting. The
other hands are assumed to be worth the same, and a new pair is assumed to be split whenever the rules allow.
"""

import numpy as np

from tables.coach.notation import CARD_VALUES
from tables.coach.profits import ProfitTable, profit_table
from tables.coach.unseen import Unseen
from tables.engine.hand_actions import Turn, allowed_actions
from tables.engine.hands import HandSummary
from tables.engine.rules import Rules


def split_value(rules: Rules, value: int, up: int, unseen: Unseen, matches: int, hands_held: int) -> float:
    """The profit of all the hands that come of splitting two cards of `value`, per chip staked on the pair.

    `matches` is how many unseen cards would make a new pair, and `hands_held` is counted before the split.
    """
    table = profit_table(rules, HandSummary.of((value,), split_from=value), up, unseen)
    rows = table.hands.draws.after[0]  # one split card with a second card of each value
    chances = table.chance[rows] / table.chance[0]
    best = [
        _best_weighted_profit(rules, table, rows[second - 1], up, hands_held + 1) for second in CARD_VALUES
    ]
    profits = np.array(best) / table.chance[0]
    average_hand = float(profits.sum())

    resplits = _resplits_allowed(rules, value, up, hands_held + 1)
    if resplits == 0 or matches == 0 or chances[value - 1] == 0:
        return 2 * average_hand

    pair_chance = float(chances[value - 1]) * matches / unseen[value - 1]
    pair_hand = float(profits[value - 1] / chances[value - 1])
    hands, pairs = _expected_hands(2, resplits, matches, cards=matches / pair_chance)
    # `average_hand` includes the hands that make a new pair. Remove them to get the average of the others.
    other_hand = (
        (average_hand - pair_chance * pair_hand) / (1 - pair_chance) if pair_chance < 1 else pair_hand
    )
    return pairs * pair_hand + (hands - pairs) * other_hand


def _best_weighted_profit(rules: Rules, table: ProfitTable, row: int, up: int, hands_held: int) -> float:
    """For a split hand of two cards that is not split again. A finished hand stands."""
    actions = allowed_actions(Turn(hand=table.hands.summary(row), up=up, hands_held=hands_held), rules)
    return max(float(table.weighted[action][row]) for action in actions or ("stand",))


def _resplits_allowed(rules: Rules, value: int, up: int, hands_held: int) -> int:
    """How many more times a seat that holds `hands_held` hands could split, if it kept drawing pairs."""
    pair = HandSummary.of((value, value), split_from=value)
    held = hands_held
    while "split" in allowed_actions(Turn(hand=pair, up=up, is_pair=True, hands_held=held), rules):
        held += 1
    return held - hands_held


def _expected_hands(waiting: int, resplits: int, matches: int, cards: float) -> tuple[float, float]:
    """The expected number of hands in the end, and how many of them are pairs with no resplit left.

    `waiting` hands still need their second card, and `matches` of the `cards` left would make a pair.
    """
    if waiting == 0 or matches == 0:
        return waiting, 0
    pair_chance = matches / max(cards, matches)
    if resplits == 0:
        return waiting, waiting * pair_chance
    hands_if_pair, pairs_if_pair = _expected_hands(waiting + 1, resplits - 1, matches - 1, cards - 1)
    hands_if_not, pairs_if_not = _expected_hands(waiting - 1, resplits, matches, cards - 1)
    return (
        pair_chance * hands_if_pair + (1 - pair_chance) * (1 + hands_if_not),
        pair_chance * pairs_if_pair + (1 - pair_chance) * pairs_if_not,
    )
