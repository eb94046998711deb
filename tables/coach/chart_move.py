"""What the strategy chart says about one decision. Only that cell is computed, to keep hints quick."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from msgspec import structs

from tables.coach.advice import advise
from tables.coach.cache_key import game_key
from tables.coach.chart import Cell, cell_of
from tables.coach.notation import CARD_VALUES
from tables.coach.openings import ValuedHand
from tables.coach.profits import profit_table
from tables.coach.unseen import unseen_cards
from tables.engine.cards import VALUES, Total, total
from tables.engine.hand_actions import Turn, allowed_actions
from tables.engine.hands import HandSummary
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation

CACHED_CELLS = 8_192


def chart_move(situation: Situation) -> Action:
    """The chart's move for the hand's pair or total, or its fallback if that move is not offered."""
    if situation.is_about_insurance:
        return "decline"
    rules, up, hand = game_key(situation.rules), VALUES[situation.up_card], situation.hand
    if "split" in situation.actions:
        first_split = structs.replace(situation, other_cards=(), hands_held=1, is_first_hand=True)
        return advise(first_split).best
    # Under `charlie`, longer hands have charts of their own.
    cell = _total_cell(rules, total(hand), len(hand) if rules.charlie else 2, up)
    return next(
        action for action in (cell.best, cell.fallback, "stand", "hit") if action in situation.actions
    )


@lru_cache(maxsize=CACHED_CELLS)
def _total_cell(rules: Rules, wanted: Total, size: int, up: int) -> Cell:
    shoe = unseen_cards(rules.decks, [up])
    hands: list[ValuedHand] = []
    for cards in combinations_with_replacement(CARD_VALUES, size):
        if sum(cards) != wanted.points - 10 * wanted.soft:
            continue
        summary = HandSummary.of(cards)
        ways = prod(comb(shoe[value - 1], cards.count(value)) for value in set(cards))
        actions = allowed_actions(Turn(hand=summary, up=up), rules)
        if ways and actions and summary.soft == wanted.soft:
            table = profit_table(rules, summary, up, unseen_cards(rules.decks, (*cards, up)))
            values = {action: table.values()[action] for action in actions}
            hands.append(ValuedHand(cards, summary.points, summary.soft, ways * table.chance[0], values))
    # As on the chart, a pair that can be split counts only in a total that no other hand makes.
    unpaired = [hand for hand in hands if size > 2 or rules.max_hands == 1 or len(set(hand.cards)) > 1]
    return cell_of(unpaired or hands) if hands else Cell("stand")
