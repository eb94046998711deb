"""The worth of a split: the coach's one approximation.

One split hand is valued exactly, against the cards unseen at the moment of splitting. Every hand of the
split is taken to be worth that much, and a pair is split again whenever the rules allow.
"""

import numpy as np

from tables.coach.game import Floats
from tables.coach.outlook import Outlook, look_ahead
from tables.coach.unseen import Unseen
from tables.engine.cards import ACE
from tables.engine.rules import Rules


def split_value(rules: Rules, value: int, up: int, unseen: Unseen, matches: int, hands_held: int) -> float:
    """The profit of all resulting hands, per chip on the pair. `matches` unseen cards would pair again."""
    outlook = look_ahead(rules, (value,), up, unseen)
    second_cards = outlook.draws.after[0]
    chances = outlook.chance[second_cards] / outlook.chance[0]
    one_card_only = value == ACE and rules.split_aces_one_card
    profits = (outlook.stand if one_card_only else _best_play(rules, outlook))[second_cards] / outlook.chance[
        0
    ]
    any_hand = float(profits.sum())

    resplits = 0 if one_card_only else rules.max_hands - hands_held - 1
    if resplits <= 0 or matches == 0 or chances[value - 1] == 0:
        return 2 * any_hand

    pair_chance = float(chances[value - 1]) * matches / unseen[value - 1]
    pair_hand = float(profits[value - 1] / chances[value - 1])
    hands, pairs = _expected_hands(2, resplits, matches, cards=matches / pair_chance)
    # `any_hand` mixes hands that pair again with those that do not; take the former out.
    other_hand = (any_hand - pair_chance * pair_hand) / (1 - pair_chance) if pair_chance < 1 else pair_hand
    return pairs * pair_hand + (hands - pairs) * other_hand


def _best_play(rules: Rules, outlook: Outlook) -> Floats:
    best = np.maximum(outlook.stand, outlook.hit)
    if rules.double and rules.double_after_split:
        best = np.maximum(best, outlook.double)
    return np.where(outlook.asked, best, outlook.stand)


def _expected_hands(waiting: int, resplits: int, matches: int, cards: float) -> tuple[float, float]:
    """How many hands come of those `waiting` for a second card, and how many are pairs that cannot split."""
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
