"""Every deal to one player from a full shoe, against one up card."""

from itertools import combinations_with_replacement
from math import factorial, perm, prod
from typing import NamedTuple

from tables.coach.game import CARD_VALUES, SURRENDER_PROFIT, TEN, Hand
from tables.coach.outlook import Outlook, look_ahead
from tables.coach.peek import BLACKJACK
from tables.coach.splits import split_value
from tables.coach.unseen import CARDS_PER_RANK, unseen_cards
from tables.engine.rules import Rules
from tables.engine.situation import Action


class Holding(NamedTuple):
    """A hand that the player is asked about."""

    cards: Hand
    points: int
    soft: bool
    chance: float  # that these cards come, in any order, and the dealer has no blackjack
    values: dict[Action, float]


def whole_outlook(rules: Rules, up: int) -> Outlook:
    """Looking ahead from no cards at all reaches every hand."""
    return look_ahead(rules, (), up, unseen_cards(rules.decks, [up]))


def opening_hands(rules: Rules, up: int, outlook: Outlook) -> list[Holding]:
    """Every first two cards but a blackjack. Only a pair that may be split has a value for splitting."""
    holdings = []
    for cards in combinations_with_replacement(CARD_VALUES, 2):
        if cards == BLACKJACK:
            continue
        holding = _holding(outlook, outlook.draws.row_of[cards])
        if not rules.double:
            del holding.values["double"]
        if rules.surrender:
            holding.values["surrender"] = SURRENDER_PROFIT
        is_pair = cards[0] == cards[1] and rules.max_hands > 1
        holdings += _pair_holdings(rules, up, holding) if is_pair else [holding]
    return holdings


def longer_hands(outlook: Outlook, size: int) -> list[Holding]:
    """Every hand of `size` cards that can come and is asked to hit or stand."""
    level = outlook.draws.levels[size]
    rows = (row for row in range(level.start, level.stop) if outlook.asked[row] and outlook.chance[row] > 0)
    holdings = [_holding(outlook, row) for row in rows]
    for holding in holdings:
        del holding.values["double"]
    return holdings


def _holding(outlook: Outlook, row: int) -> Holding:
    cards = outlook.draws.cards[row]
    orders = factorial(len(cards)) // prod(factorial(cards.count(value)) for value in set(cards))
    chance = orders * float(outlook.chance[row])
    return Holding(cards, int(outlook.points[row]), bool(outlook.soft[row]), chance, outlook.values(row))


def _pair_holdings(rules: Rules, up: int, pair: Holding) -> list[Holding]:
    value = pair.cards[0]
    unseen = unseen_cards(rules.decks, (*pair.cards, up))

    def splittable(share: float, matches: int) -> Holding:
        split = split_value(rules, value, up, unseen, matches, hands_held=1)
        return pair._replace(chance=pair.chance * share, values={**pair.values, "split": split})

    if value != TEN or rules.split_by == "value":
        return [splittable(1, unseen[value - 1])]

    # Tens split only within one of their four ranks, and the up card may have come from one of these.
    of_rank = CARDS_PER_RANK * rules.decks
    ranks = [of_rank - (up == TEN), of_rank, of_rank, of_rank]
    shares = [perm(count, 2) / perm(sum(ranks), 2) for count in ranks]
    same_rank = [splittable(share, count - 2) for share, count in zip(shares, ranks, strict=True)]
    return [*same_rank, pair._replace(chance=pair.chance * (1 - sum(shares)))]
