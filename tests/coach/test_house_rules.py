"""The rules that no published analyser covers, against the brute force."""

import pytest

from tables.coach import advise
from tests.coach.brute_force import BruteForce
from tests.coach.situations import rules_of, situation

RULE_SETS = {
    "house": rules_of(),
    "rich charlies": rules_of(five_card_charlie_pays="3:2", six_card_charlie_pays="3:1"),
    "five pays more than six": rules_of(five_card_charlie_pays="3:1", decks=2),
    "soft 21 stands": rules_of(stand_on_soft_21=True, five_card_charlie_pays="2:1"),
    "player's charlie only": rules_of(dealer_charlie_busts=False, dealer_hits_soft_17=False),
    "dealer's charlie only": rules_of(charlie=False, decks=8),
}


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize(
    ("hand", "up", "others"),
    [
        ("5 6", "A", ""),
        ("A 9", "T", "K Q 5 5 A"),
        ("T 3", "2", "2 2 3 9"),
        ("2 3 4", "7", "A A A 8"),
        ("A 2 3 5", "9", "T T"),
        ("2 2 3 3 4", "6", "7 7 7 7"),
        ("A A 2 3 4", "T", ""),
    ],
)
def test_stand_hit_and_double(name, hand, up, others):
    asked = situation(RULE_SETS[name], hand, up, "stand hit double", others)
    expected = BruteForce(asked).values()
    if len(asked.hand) > 2:
        del expected["double"]
        asked = situation(RULE_SETS[name], hand, up, "stand hit", others)
    assert advise(asked).values == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("options", "hand", "up"),
    [
        ({}, "8 8", "T"),
        ({}, "A A", "9"),
        ({"stand_on_soft_21": True, "five_card_charlie_pays": "3:1"}, "A A", "T"),
        ({"split_aces_one_card": True}, "A A", "A"),
        ({"double_after_split": False}, "7 7", "7"),
        ({"double": False}, "9 9", "8"),
        ({"five_card_charlie_pays": "2:1"}, "K T", "6"),
    ],
)
def test_a_split_that_cannot_be_repeated(options, hand, up):
    asked = situation(rules_of(max_hands=2, **options), hand, up, "split", others="5 K")
    assert advise(asked).values["split"] == pytest.approx(BruteForce(asked).split_once(), abs=1e-10)


def test_a_shoe_of_a_dozen_cards_is_still_exact():
    others = "A A A 2 2 2 3 3 3 4 4 4 5 5 5 6 6 7 7 7 8 8 8 9 9" + " T" * 12
    asked = situation(rules_of(), "6 9", "T", "stand hit double", others)
    assert advise(asked).values == pytest.approx(BruteForce(asked).values(), abs=1e-10)
