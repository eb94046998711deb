"""The whole game under one rule set: its edge and its charts."""

from functools import lru_cache
from math import perm

from msgspec import Struct

from tables.coach.cache_key import game_key
from tables.coach.chart import UP_CARDS, CharlieChart, Row, card_label, changed_rows, pair_rows, total_rows
from tables.coach.examples import Example, examples_of
from tables.coach.notation import TEN
from tables.coach.openings import ValuedHand, longer_hands, opening_hands, profits_of_every_hand
from tables.coach.peek import blackjack_value
from tables.coach.profits import ProfitTable
from tables.coach.unseen import unseen_cards
from tables.engine.cards import ACE, DECK, VALUES
from tables.engine.rules import Rules

CACHED_STRATEGIES = 64


class Strategy(Struct, frozen=True, kw_only=True):
    player_edge: float  # expected profit per chip of opening bet, for one player at a full shoe
    up_cards: tuple[str, ...]  # the heading of each cell in a row
    hard: tuple[Row, ...]
    soft: tuple[Row, ...]
    pairs: tuple[Row, ...]  # empty without splitting
    charlie: tuple[CharlieChart, ...]  # for three, four and five cards; empty without the Charlie rule
    examples: tuple[Example, ...] = ()


def analyse(rules: Rules) -> Strategy:
    return _analyse(game_key(rules))


@lru_cache(maxsize=CACHED_STRATEGIES)
def _analyse(rules: Rules) -> Strategy:
    profits = {up: profits_of_every_hand(rules, up) for up in UP_CARDS}
    openings = {up: opening_hands(rules, up, profits[up]) for up in UP_CARDS}
    hard, soft = total_rows(openings, soft=False), total_rows(openings, soft=True)
    return Strategy(
        player_edge=_edge_from_blackjacks(rules) + _edge_from_other_hands(rules, openings),
        up_cards=tuple(map(card_label, UP_CARDS)),
        hard=hard,
        soft=soft,
        pairs=pair_rows(openings),
        charlie=_charlie_charts(rules, profits, hard, soft) if rules.charlie else (),
        examples=examples_of(openings, hard, soft),
    )


def _edge_from_blackjacks(rules: Rules) -> float:
    """The part of the edge that comes from the player's blackjacks.

    It goes through actual cards, not values, because the suit decides whether a jack is one-eyed. The suit of
    the player's ace never matters, so one ace represents all four.
    """
    ace = next(card for card in DECK if VALUES[card] == ACE)
    aces = unseen_cards(rules.decks, ())[ACE - 1]
    profit = 0.0
    for up_card in DECK:
        for ten in (card for card in DECK if VALUES[card] == TEN):
            hands = 2 * (aces - (VALUES[up_card] == ACE)) * (rules.decks - (ten == up_card))
            profit += rules.decks * hands * blackjack_value(rules, (ace, ten), up_card, (ace, ten, up_card))
    return profit / perm(len(DECK) * rules.decks, 3)


def _edge_from_other_hands(rules: Rules, openings: dict[int, list[ValuedHand]]) -> float:
    shoe = unseen_cards(rules.decks, ())
    edge = 0.0
    for up, hands in openings.items():
        unseen = unseen_cards(rules.decks, [up])
        player_has_no_blackjack = 1 - 2 * unseen[ACE - 1] * unseen[TEN - 1] / perm(sum(unseen), 2)
        # The hands' chances leave out the deals where a peek finds a blackjack, which lose the whole bet.
        lost_at_peek = player_has_no_blackjack - sum(hand.chance for hand in hands)
        played = sum(hand.chance * max(hand.values.values()) for hand in hands)
        edge += shoe[up - 1] / sum(shoe) * (played - lost_at_peek)
    return edge


def _charlie_charts(
    rules: Rules, profits: dict[int, ProfitTable], hard: tuple[Row, ...], soft: tuple[Row, ...]
) -> tuple[CharlieChart, ...]:
    charts = []
    for size in (3, 4, 5):
        hands = {up: longer_hands(rules, up, table, size) for up, table in profits.items()}
        changed_hard = changed_rows(total_rows(hands, soft=False), hard)
        changed_soft = changed_rows(total_rows(hands, soft=True), soft)
        if changed_hard or changed_soft:
            charts.append(CharlieChart(size, changed_hard, changed_soft))
    return tuple(charts)
