"""The engine's rules applied to every hand that one hand can grow into, as arrays for NumPy."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.coach.dealer import FINAL_SCORES
from tables.coach.draws import Draws, possible_draws
from tables.coach.notation import Flags, Floats, Ints, profit_per_chip
from tables.engine.cards import ACE, best_total
from tables.engine.hand_actions import card_limit, may_hit
from tables.engine.hands import HandSummary, played_rank
from tables.engine.payouts import Score
from tables.engine.rules import Rules

CACHED_STARTING_HANDS = 512


class DrawnHands(NamedTuple):
    """A starting hand with each row of `draws` added to it.

    Thousands of rows share about a hundred summaries, so the rules are applied to the summaries.
    """

    draws: Draws
    summaries: list[HandSummary]
    summary_index: Ints  # [row]: its place in `summaries`
    may_hit: Flags  # [summary]
    stand_profits: Floats  # [summary, index in the dealer's FINAL_SCORES]
    surrender_profits: Floats  # [index in the dealer's FINAL_SCORES]

    def summary(self, row: int) -> HandSummary:
        index: int = self.summary_index[row]
        return self.summaries[index]


@lru_cache(maxsize=CACHED_STARTING_HANDS)
def drawn_hands(rules: Rules, start: HandSummary) -> DrawnHands:
    room = 21 - start.hard_total
    limit = card_limit(rules)
    draws = possible_draws(room, room if limit is None else limit - start.card_count)

    # A hand that holds an ace and is hard stays hard, so only a soft hand's ace matters.
    has_ace = start.soft | (draws.counts[:, ACE - 1] > 0)
    keys = (draws.sizes * (room + 1) + draws.hard_totals) * 2 + has_ace  # equal only for equal summaries
    _, example_rows, summary_index = np.unique(keys, return_index=True, return_inverse=True)
    summaries = [
        HandSummary(
            *best_total(start.hard_total + sum(draws.cards[row]), bool(has_ace[row])),
            start.card_count + len(draws.cards[row]),
            start.split_from,
        )
        for row in example_rows.tolist()
    ]

    # No decision leads to a blackjack, so none is ranked here. `peek.py` values blackjacks.
    scores = [Score(played_rank(hand, rules), hand.points) for hand in summaries]
    profits = {score: _against_each_dealer_score(score, rules) for score in set(scores)}
    return DrawnHands(
        draws=draws,
        summaries=summaries,
        summary_index=summary_index,
        may_hit=np.array([may_hit(hand, rules) for hand in summaries]),
        stand_profits=np.array([profits[score] for score in scores]),
        surrender_profits=np.array(_against_each_dealer_score(Score("surrender", start.points), rules)),
    )


def _against_each_dealer_score(player: Score, rules: Rules) -> list[float]:
    return [profit_per_chip(player, dealer, rules) for dealer in FINAL_SCORES]
