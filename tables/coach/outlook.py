"""The exact worth of standing, hitting and doubling on a hand and on every hand it can grow into.

A shuffled shoe gives the same odds whoever draws first. So the dealer's cards are set aside first, in every
possible way but a blackjack, and the player draws from the rest. That accounts for the peek and for every
card's removal. The player's choices are made on sums over all those ways, so they use no hidden card.

Nothing here multiplies matrices: that would wake NumPy's BLAS threads, which spin on the server's cores.
"""

from typing import NamedTuple

import numpy as np

from tables.coach.dealer import Endings, possible_endings
from tables.coach.draws import Draws, possible_draws
from tables.coach.game import Flags, Floats, Hand, Ints, chips_won
from tables.coach.unseen import Unseen, enough_to_finish
from tables.engine.cards import ACE
from tables.engine.rules import Rules
from tables.engine.situation import Action

_MOST_CHARLIE_CARDS = 6


class Outlook(NamedTuple):
    """One entry for each row of `draws`. Profits are *weighted*: multiplied by the row's `chance`."""

    draws: Draws
    points: Ints
    soft: Flags
    asked: Flags  # the hand has not ended by itself
    chance: Floats  # that the dealer has no blackjack and these cards come, in one given order
    stand: Floats
    hit: Floats  # with the best of hit and stand afterwards
    double: Floats

    def values(self, row: int = 0) -> dict[Action, float]:
        """Expected profits per chip once the row's cards have come; by default, of the hand as it is."""
        chance = self.chance[row]
        return {
            "stand": float(self.stand[row] / chance),
            "hit": float(self.hit[row] / chance),
            "double": float(self.double[row] / chance),
        }


def look_ahead(rules: Rules, hand: Hand, up: int, unseen: Unseen) -> Outlook:
    unseen = enough_to_finish(unseen, rules.decks, sum(hand), up)
    most_pips = 21 - sum(hand)
    draws = possible_draws(most_pips, _MOST_CHARLIE_CARDS - len(hand) if rules.charlie else most_pips)

    hard = sum(hand) + draws.pips
    soft = (hard <= 11) & ((ACE in hand) | (draws.counts[:, ACE - 1] > 0))
    points = hard + 10 * soft
    sizes = len(hand) + draws.sizes
    asked = _is_asked(rules, points, soft, sizes)

    dealer_totals, showdowns = _showdown_chances(draws, possible_endings(rules, up, unseen), unseen)
    chance = showdowns.sum(axis=1)
    stand = (showdowns * _standing_profits(rules, points, sizes, dealer_totals)).sum(axis=1)
    hit = _hitting_profits(draws, chance, stand, asked)
    double = 2 * _after_one_card(draws, slice(None), chance, stand)
    return Outlook(draws, points, soft, asked, chance, stand, hit, double)


def _is_asked(rules: Rules, points: Ints, soft: Flags, sizes: Ints) -> Flags:
    asked = points < 21
    if not rules.stand_on_soft_21:
        asked |= soft
    if rules.charlie:
        asked &= sizes < _MOST_CHARLIE_CARDS
    return asked


def _showdown_chances(draws: Draws, endings: Endings, unseen: Unseen) -> tuple[Ints, Floats]:
    """The dealer's totals, and [row, total]: the chance that the row is drawn and the dealer ends there."""
    totals, first_with_total = np.unique(endings.totals, return_index=True)
    left_by_dealer = np.array(unseen, dtype=np.float64)[:, np.newaxis] - endings.cards  # [value, ending]
    cards_left = left_by_dealer.sum(axis=0)

    chances = endings.weights[np.newaxis, :]  # [row of the current level, ending]
    by_total = [np.add.reduceat(chances, first_with_total, axis=1)]
    for already_drawn, level in enumerate(draws.levels[1:]):
        # Each row is a row of the level before and one more card, whose chance is matching / all cards left.
        before, value = draws.before[level], draws.highest[level]
        matching = left_by_dealer[value - 1]
        matching -= draws.counts[before, value - 1][:, np.newaxis]
        chances = chances[before - draws.levels[already_drawn].start]
        chances *= matching
        chances *= 1 / np.maximum(cards_left - already_drawn, 1)
        by_total.append(np.add.reduceat(chances, first_with_total, axis=1))
    return totals, np.concatenate(by_total)


def _standing_profits(rules: Rules, points: Ints, sizes: Ints, dealer_totals: Ints) -> Floats:
    """[row, dealer's total]: what a chip wins or loses."""
    profits: Floats = np.sign(points[:, np.newaxis] - dealer_totals).astype(np.float64)
    if rules.charlie:
        profits[sizes == 5] = chips_won(rules.five_card_charlie_pays)
        profits[sizes == 6] = chips_won(rules.six_card_charlie_pays)
    return profits


def _hitting_profits(draws: Draws, chance: Floats, stand: Floats, asked: Flags) -> Floats:
    """Work back from the longest hands, so that each card leads to a hand whose best play is known."""
    hit, best = np.empty_like(stand), stand.copy()
    for level in reversed(draws.levels):
        hit[level] = _after_one_card(draws, level, chance, best)
        best[level] = np.where(asked[level], np.maximum(stand[level], hit[level]), stand[level])
    return hit


def _after_one_card(draws: Draws, rows: slice, chance: Floats, profit: Floats) -> Floats:
    """The weighted profit of taking a card on each of `rows`, given that of the hands it can lead to."""
    paid_back = np.append(chance + profit, 0.0)  # stake and profit; the appended entry is a bust's
    expected_back: Floats = paid_back[draws.after[rows]].sum(axis=1)
    return expected_back - chance[rows]
