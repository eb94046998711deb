"""The coach and the engine must play the same game. These comparisons are exact: nothing is sampled."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import perm, prod

import pytest
from msgspec import structs

from tables.coach import advise, analyse, deal_value
from tables.coach.openings import longer_hands, opening_hands, profits_of_every_hand
from tables.engine import legality
from tables.engine.cards import DECK, RANKS, VALUES
from tables.engine.rules import PRESETS
from tests.coach.situations import cards, rules_of
from tests.engine.game import Game

BET = 10
RULE_SETS = {
    **{preset: (preset, {}) for preset in PRESETS},
    "no doubling": ("house", {"double": False}),
    "no splitting": ("house", {"max_hands": 1}),
    "no surrender, split by rank": ("house", {"surrender": False, "split_by": "rank"}),
    "doubles on 10 and 11, no surrender to an ace": (
        "house",
        {"double_on": "10-11", "surrender_against_ace": False},
    ),
    "soft 21 stands": ("house", {"stand_on_soft_21": True}),
}


def card_worth(value):
    return RANKS[value - 1] + "C"


def opening(rules, hand, up, rest):
    """The cards in dealing order. The first of `rest` is the hole card, if there is one."""
    return [hand[0], rest[0], hand[1], up, *rest[1:]] if rules.hole_card else [hand[0], up, hand[1], *rest]


def offered_by_engine(preset, options, values, up):
    """The actions for a hand that was dealt, and then hit to, these values. None if it ended sooner."""
    first, second, *drawn = map(card_worth, values)
    deal = opening(rules_of(preset, **options), (first, second), card_worth(up), ["5D"])
    game = Game(" ".join([*deal, *drawn]), preset, **options | {"insurance": False})
    game.bet(BET)
    for _ in drawn:
        if not game.seat()["prompt"]:
            return None
        game.play("hit")
    return tuple(game.seat()["actions"])


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_coach_values_exactly_the_actions_that_the_engine_offers_on_two_cards(name):
    preset, options = RULE_SETS[name]
    rules = rules_of(preset, **options)
    for up in (1, 6, 10):
        hands = opening_hands(rules, up, profits_of_every_hand(rules, up))
        # Under `split_by: rank`, two tens are listed first as a pair, which is what the engine is dealt.
        valued = {hand.cards: tuple(hand.values) for hand in reversed(hands)}
        for values in combinations_with_replacement(range(1, 11), 2):
            assert valued.get(values, ()) == offered_by_engine(preset, options, values, up), (values, up)


@pytest.mark.parametrize("name", ["house", "casino", "soft 21 stands"])
@pytest.mark.parametrize(("size", "highest"), [(3, 10), (5, 4), (6, 3)])
def test_the_coach_and_the_engine_agree_on_when_a_longer_hand_is_finished(name, size, highest):
    preset, options = RULE_SETS[name]
    options = options | {"decks": 6}
    rules = rules_of(preset, **options)
    table = profits_of_every_hand(rules, 9)
    valued = {hand.cards: tuple(hand.values) for hand in longer_hands(rules, 9, table, size)}
    for values in combinations_with_replacement(range(1, highest + 1), size):
        offered = offered_by_engine(preset, options, values[::-1], 9)
        assert offered is None or valued.get(values, ()) == offered, values


class SmallShoe:
    """One hand at the real engine, when all of the deck but `unseen` is face up elsewhere."""

    def __init__(self, options, hand, up, unseen):
        self.options = options
        self.rules = rules_of(**options)
        self.hand, self.up, self.unseen = cards(hand), cards(up)[0], cards(unseen)
        rest = Counter(DECK) - Counter([*self.hand, self.up, *self.unseen])
        self.others = tuple(rest.elements())
        assert len(self.others) == len(DECK) - 3 - len(self.unseen), "a card is listed twice"

    def advice(self, game):
        seat = game.table.seats[0]
        asked = legality.situation(game.table, seat, legality.actions(game.table, seat))
        other_cards = self.others + asked.other_cards
        return advise(structs.replace(asked, other_cards=other_cards))

    def deal(self, order):
        return Game(" ".join(opening(self.rules, self.hand, self.up, order)), **self.options).bet(BET)

    def mean_profit(self, first_action, order):
        """The mean over every way that the shoe can go on from `order`. Later actions are the coach's."""
        game, action = self.deal(order), first_action
        given = len(order) + 3
        while game.seat()["prompt"] and len(game.table.deal.cards) <= given:
            game.play(action or self.advice(game).best)
            action = None
        if game.result and len(game.result["cards"]) <= given:
            return game.nets[0] / BET
        left = [card for card in self.unseen if card not in order]
        one_of_each_value = {VALUES[card]: card for card in left}
        counts = Counter(VALUES[card] for card in left)
        return sum(
            counts[value] / len(left) * self.mean_profit(first_action, (*order, card))
            for value, card in one_of_each_value.items()
        )


HIGH_CARDS = "TS TH TD QS QH KS KH 9S 9H 9D 7S 7H"
# The options that differ from the house rules, the hand, the up card, and the only cards left in the deck.
SMALL_SHOES = {
    "a double on 11": ({}, "5 6", "6D", f"{HIGH_CARDS} 4S"),
    "surrender on 16": ({}, "K 6", "9C", f"{HIGH_CARDS} 4S 5S"),
    "after a peek": ({}, "K 3", "AD", f"{HIGH_CARDS} 6S"),
    "the dealer hits soft 17": ({}, "K 8", "6D", f"{HIGH_CARDS} AS"),
    "the dealer stands on it": ({"dealer_hits_soft_17": False}, "K 8", "6D", f"{HIGH_CARDS} AS"),
    "Charlies at odds": (
        {"five_card_charlie_pays": "3:2", "six_card_charlie_pays": "3:1"},
        "2 3",
        "8D",
        "TS TH TD QS QH KS KH 2S 2H 2D 3S 3H",
    ),
    "the dealer's five cards": ({}, "K 8", "2D", "TS TH TD QS QH KS KH 2S 2H 2C 3S 3H"),
    "split aces": ({"max_hands": 2, "split_aces_one_card": True}, "AC AD", "6D", HIGH_CARDS),
    "no hole card": ({"hole_card": False}, "5 6", "JD", f"{HIGH_CARDS} AS AH"),
    "original bets only": ({"hole_card": False, "original_bets_only": True}, "5 6", "AD", f"{HIGH_CARDS} 4S"),
    "split aces, original bets only": (
        {"hole_card": False, "original_bets_only": True, "max_hands": 2, "split_aces_one_card": True},
        "AC AD",
        "JD",
        f"{HIGH_CARDS} AS",
    ),
    "resplit aces": (
        {"split_aces_one_card": True, "resplit_aces": True, "double": False},
        "AC AD",
        "7D",
        "TS TH TD QS QH KS KH 9S 9H 9D AS AH",
    ),
}


@pytest.mark.parametrize("name", SMALL_SHOES)
def test_each_action_is_worth_what_the_engine_pays_over_every_order_of_a_small_shoe(name):
    shoe = SmallShoe(*SMALL_SHOES[name])
    holes = [card for card in shoe.unseen if shoe.deal([card]).seat()["prompt"]]
    values = shoe.advice(shoe.deal(holes[:1])).values
    one_of_each_value = {VALUES[card]: card for card in holes}
    counts = Counter(VALUES[card] for card in holes)
    paid = {
        action: sum(
            counts[value] / len(holes) * shoe.mean_profit(action, (hole,))
            for value, hole in one_of_each_value.items()
        )
        for action in shoe.deal(holes[:1]).seat()["actions"]
    }
    assert values == pytest.approx(paid, abs=1e-10)


@pytest.mark.parametrize("pays", ["1:1", "6:5", "3:2"])
@pytest.mark.parametrize(
    ("hand", "up"), [("A K", "9D"), ("A K", "AD"), ("A JS", "AD"), ("A Q", "JD"), ("A Q", "JS")]
)
def test_a_blackjack_is_worth_what_the_engine_pays_over_every_hole_card(pays, hand, up):
    unseen = "AS AH JH TS KS 9S 5S 2S"
    shoe = SmallShoe({"blackjack_pays": pays, "one_eyed_jack_pays": "2:1"}, hand, up, unseen)
    paid = [shoe.deal([hole]).nets[0] / BET for hole in shoe.unseen]
    value = deal_value(shoe.rules, shoe.hand, shoe.up, shoe.others)
    assert value == pytest.approx(sum(paid) / len(paid), abs=1e-10)


def test_the_edge_is_the_mean_worth_of_every_deal():
    """This ties `analyse` to the hints, which the tests above tie to the engine."""
    rules = rules_of(one_eyed_jack=False)
    in_deck = Counter(VALUES[card] for card in DECK)
    edge = 0
    for values in product(in_deck, repeat=3):
        first, second, up = map(card_worth, values)
        ways = prod(perm(in_deck[value], count) for value, count in Counter(values).items())
        edge += ways / perm(len(DECK), 3) * deal_value(rules, (first, second), up, ())
    assert analyse(rules).player_edge == pytest.approx(edge, abs=1e-10)
