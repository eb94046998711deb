"""The exact expected profit of every action but a split, for a hand and every hand that it can grow into.

A shuffled shoe gives the same odds whoever draws first. So the calculation deals the dealer's cards first, in
every way that a peek has not ruled out, and lets the player draw from the cards that are left. This accounts
for the peek, and for each dealt card changing the odds of the next. The player's best action is chosen after
summing over all the dealer's hands, so the choice never depends on a card that the player cannot see.

Nothing here multiplies matrices. That would start NumPy's BLAS threads, which busy-wait and take CPU time
from the server.
"""

from typing import NamedTuple

import numpy as np

from tables.coach.dealer import BLACKJACK_INDEX, FinalHands, possible_final_hands
from tables.coach.drawn_hands import DrawnHands, drawn_hands
from tables.coach.draws import Draws
from tables.coach.notation import Flags, Floats, Ints
from tables.coach.unseen import Unseen, enough_to_finish
from tables.engine.hands import HandSummary
from tables.engine.payouts import spares_added_stakes
from tables.engine.rules import Rules
from tables.engine.situation import Action


class ProfitTable(NamedTuple):
    """Each array has one entry for each row of `hands.draws`. Row 0 is the starting hand itself."""

    hands: DrawnHands
    chance: Floats  # that any peek finds no blackjack and the row's cards are drawn, in one given order
    dealer_scores: Ints  # those that the dealer can reach, as indexes in `FINAL_SCORES`
    chances: Floats  # [row, place in `dealer_scores`]: `chance`, divided by how the dealer finishes
    spared: Floats  # the part of `chance` in which a blackjack spares the stakes of doubles and splits
    # Each action's expected profit multiplied by `chance`, whether or not the rules allow the action.
    # After a hit, the player goes on with the better of hitting and standing.
    weighted: dict[Action, Floats]
    hits: Flags  # whether that is to hit

    def values(self, row: int = 0) -> dict[Action, float]:
        """Each action's expected profit per chip, once the row's cards have been drawn."""
        return {action: float(profits[row] / self.chance[row]) for action, profits in self.weighted.items()}


def profit_table(
    rules: Rules, start: HandSummary, up: int, unseen: Unseen, hits: Flags | None = None
) -> ProfitTable:
    """With `hits` from another shoe's table, the player hits where they would have there."""
    unseen = enough_to_finish(unseen, rules.decks, start.hard_total, up)
    hands = drawn_hands(rules, start)
    draws = hands.draws

    dealer_scores, chances = _joint_chances(draws, possible_final_hands(rules, up, unseen), unseen)
    chance = chances.sum(axis=1)
    stand = (chances * hands.stand_profits[:, dealer_scores][hands.summary_index]).sum(axis=1)
    spared = chances[:, (dealer_scores == BLACKJACK_INDEX) & spares_added_stakes(rules)].sum(axis=1)
    may_hit = hands.may_hit[hands.summary_index]
    hit = _hitting_profits(draws, chance, stand, may_hit, hits)
    weighted: dict[Action, Floats] = {
        "stand": stand,
        "hit": hit,
        "double": 2 * _after_one_card(draws, slice(None), chance, stand) + spared,
        "surrender": (chances * hands.surrender_profits[dealer_scores]).sum(axis=1),
    }
    return ProfitTable(hands, chance, dealer_scores, chances, spared, weighted, may_hit & (hit > stand))


def _joint_chances(draws: Draws, dealer: FinalHands, unseen: Unseen) -> tuple[Ints, Floats]:
    """The scores that the dealer can reach, and the chance of each together with each of the player's draws.

    The scores are indexes in `FINAL_SCORES`. The chances are indexed [row of `draws`, reachable score].
    """
    scores, first_with_score = np.unique(dealer.scores, return_index=True)
    left_by_dealer = np.array(unseen, dtype=np.float64)[:, np.newaxis] - dealer.cards  # [value, final hand]
    cards_left = left_by_dealer.sum(axis=0)

    chances = dealer.weights[np.newaxis, :]  # [row among those of the current size, final hand]
    by_score = [np.add.reduceat(chances, first_with_score, axis=1)]
    for already_drawn, rows in enumerate(draws.rows_by_size[1:]):
        # Each row is a row with one card fewer, plus its highest card. The chance of drawing that card is
        # the number left of its value divided by the number of all cards left.
        before, value = draws.before[rows], draws.highest[rows]
        matching = left_by_dealer[value - 1]
        matching -= draws.counts[before, value - 1][:, np.newaxis]
        chances = chances[before - draws.rows_by_size[already_drawn].start]
        chances *= matching
        chances *= 1 / np.maximum(cards_left - already_drawn, 1)
        by_score.append(np.add.reduceat(chances, first_with_score, axis=1))
    return scores, np.concatenate(by_score)


def _hitting_profits(
    draws: Draws, chance: Floats, stand: Floats, may_hit: Flags, hits: Flags | None
) -> Floats:
    """Work back from the longest hands, so that each card leads to a hand whose best play is known."""
    hit, best = np.empty_like(stand), stand.copy()
    for rows in reversed(draws.rows_by_size):
        hit[rows] = _after_one_card(draws, rows, chance, best)
        hitting = may_hit[rows] & (hit[rows] > stand[rows]) if hits is None else hits[rows]
        best[rows] = np.where(hitting, hit[rows], stand[rows])
    return hit


def _after_one_card(draws: Draws, rows: slice, chance: Floats, profit: Floats) -> Floats:
    """The weighted profit of taking one card on each of `rows`, given the weighted `profit` of every row.

    Busted hands have no rows, so their chances are not known. Adding up what is paid back (the stake and
    the profit) avoids needing them, because a bust pays nothing back. The stake is then subtracted.
    """
    paid_back = np.append(chance + profit, 0.0)  # `draws.BUSTED` indexes the appended entry
    expected_back: Floats = paid_back[draws.after[rows]].sum(axis=1)
    return expected_back - chance[rows]
