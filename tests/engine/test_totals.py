from itertools import permutations

import pytest

from tables.engine.cards import total
from tests.engine.game import Game


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [
        ("2C 9D", 11, False),
        ("JC QD KH", 30, False),
        ("AC 6D", 17, True),
        ("AC 6D 9H", 16, False),
        ("AC AD TH", 12, False),
        ("5C AD AH 5S", 12, False),
        ("AC AD AH 6S", 19, True),
        ("AC KD QH 5S", 26, False),
    ],
)
def test_total_in_any_order(cards, points, soft):
    assert {total(order) for order in permutations(cards.split())} == {(points, soft)}


def test_hard_21_ends_the_hand():
    assert Game("9C KD 4C 9D 8C").bet(10).play("hit").hands == ["21 total"]


@pytest.mark.parametrize(("stands", "phase"), [(True, "betting"), (False, "playing")])
def test_soft_21_ends_the_hand_only_under_its_rule(stands, phase):
    assert Game("AC KD 4C 9D 6C", stand_on_soft_21=stands).bet(10).play("hit").frame["phase"] == phase
