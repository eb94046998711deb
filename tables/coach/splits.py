"""The expected profit of a split, with the pair cards that its other hands take accounted for.

Each hand's second card either matches the pair, which makes another hand while the rules allow one, or does
not. So a split is a short run of matches and misses, and its value is a sum over those runs.

A hand's value depends on the other hands' matches and misses, which take cards from the shoe. A miss is "any
card" less "a match", and taking any card unseen changes no odds. So every case can be written in terms of one
hand, played from a shoe that lacks some number of matching cards.

That needs each hand to be played in one way whatever the others draw. As in published figures, it is played
as is best for its own cards, without regard to the other half of the pair.
"""

from collections.abc import Iterator, Sequence
from math import comb, perm
from typing import NamedTuple

from tables.coach.profits import ProfitTable, profit_table
from tables.coach.unseen import Unseen
from tables.engine.hand_actions import Turn, allowed_actions
from tables.engine.hands import HandSummary
from tables.engine.rules import Rules
from tables.engine.situation import Action

# Valuing a hand is slow. Once so many matches in a row are rarer than this, the value is extrapolated.
RARE = 0.01


class _OneHand(NamedTuple):
    """Profits of one split hand, each multiplied by the chance that any peek finds no blackjack."""

    any_card: float
    after_a_miss: float  # the part of `any_card` in which the second card does not match


class _Run(NamedTuple):
    matches: int
    misses: int
    unsplittable: int  # hands whose second card comes when no more splits are allowed


def split_value(rules: Rules, value: int, up: int, unseen: Unseen, matches: int, hands_held: int) -> float:
    """The profit of all the hands that come of splitting two cards of `value`, per chip staked on the pair.

    `matches` is how many unseen cards would make a new pair, and `hands_held` is counted before the split.
    A new pair is split whenever the rules allow. Under `original_bets_only`, this is for a seat's first hand.
    """
    runs = list(_runs(2, _resplits_allowed(rules, value, up, hands_held + 1)))
    longest = min(max(run.matches + run.misses - (not run.unsplittable) for run in runs), matches)
    in_a_row = [perm(matches, count) / perm(sum(unseen), count) for count in range(longest + 1)]

    start = HandSummary.of((value,), split_from=value)
    alone = profit_table(rules, start, up, _with_more(unseen, value, 1))
    moves = _first_moves(rules, alone, up, hands_held + 1)
    first = profit_table(rules, start, up, unseen, alone.hits)
    hands: list[_OneHand] = []
    for taken, chance in enumerate(in_a_row):
        if taken >= 2 and chance < RARE:
            hands.append(
                _OneHand(*(2 * last - before for last, before in zip(hands[-1], hands[-2], strict=True)))
            )
            continue
        left = _with_more(unseen, value, -taken)
        table = profit_table(rules, start, up, left, alone.hits) if taken else first
        matching_share = (matches - taken) / max(left[value - 1], 1)
        hands.append(_one_hand(table, moves, value, matching_share))

    any_card = [chance * hand.any_card for chance, hand in zip(in_a_row, hands, strict=True)]
    missed = [chance * hand.after_a_miss for chance, hand in zip(in_a_row, hands, strict=True)]
    profit = sum(
        run.misses * _together_with(missed, run.matches, run.misses - 1)
        + run.unsplittable * _together_with(any_card, run.matches, run.misses)
        for run in runs
    )
    return float((profit - first.spared[0]) / first.chance[0])


def _with_more(unseen: Unseen, value: int, count: int) -> Unseen:
    return (*unseen[: value - 1], unseen[value - 1] + count, *unseen[value:])


def _first_moves(rules: Rules, table: ProfitTable, up: int, hands_held: int) -> dict[int, Action]:
    """By row, the move after each second card, from ace to ten. A finished hand stands."""
    moves: dict[int, Action] = {}
    for row in table.hands.draws.after[0].tolist():
        actions = allowed_actions(Turn(hand=table.hands.summary(row), up=up, hands_held=hands_held), rules)
        profits = {action: table.weighted[action][row] for action in actions or ("stand",)}
        moves[row] = max(profits, key=profits.__getitem__)
    return moves


def _one_hand(table: ProfitTable, moves: dict[int, Action], value: int, matching_share: float) -> _OneHand:
    """`matching_share` of the unseen cards of `value` match: all of them, unless tens split by rank."""
    # Each hand is valued as if it were spared. `split_value` takes off the one bet that is not.
    profits = [float(table.weighted[move][row] + table.spared[row]) for row, move in moves.items()]
    return _OneHand(sum(profits), sum(profits) - matching_share * profits[value - 1])


def _together_with(by_matches: Sequence[float], matches: int, misses: int) -> float:
    """One hand's profit, times the chance that the others draw these matches and misses."""
    return sum(
        (-1) ** extra * comb(misses, extra) * profit
        for extra, profit in zip(range(misses + 1), by_matches[matches:], strict=False)
    )


def _runs(waiting: int, resplits: int, matches: int = 0, misses: int = 0) -> Iterator[_Run]:
    """Every order in which the `waiting` hands, and those that they make, can get their second cards."""
    if waiting == 0 or resplits == 0:
        yield _Run(matches, misses, waiting)
    else:
        yield from _runs(waiting + 1, resplits - 1, matches + 1, misses)
        yield from _runs(waiting - 1, resplits, matches, misses + 1)


def _resplits_allowed(rules: Rules, value: int, up: int, hands_held: int) -> int:
    """How many more times a seat that holds `hands_held` hands could split, if it kept drawing pairs."""
    pair = HandSummary.of((value, value), split_from=value)
    held = hands_held
    while "split" in allowed_actions(Turn(hand=pair, up=up, is_pair=True, hands_held=held), rules):
        held += 1
    return held - hands_held
