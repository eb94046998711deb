"""Before the peek, with one deck: 49 cards are unseen once a hand and the up card are dealt."""

import pytest

from tables.coach import advise, deal_value
from tests.coach.situations import cards, rules_of, situation

RICH_JACKS = rules_of(one_eyed_jack_pays="3:1", insurance=True)


@pytest.mark.parametrize(
    ("hand", "up", "others", "expected"),
    [
        ("A K", "5", "", 1.5),
        ("A JS", "5", "", 3),
        ("A JD", "5", "", 1.5),
        ("A K", "Q", "", 46 / 49 * 1.5),
        ("A K", "JH", "", 46 / 49 * 1.5 - 3 / 49),
        ("A JS", "Q", "", 3),
        ("A JS", "JH", "", 46 / 49 * 3),
        ("A K", "AD", "", 34 / 49 * 1.5 - 2 / 49),
        ("A JS", "AD", "", 48 / 49 * 3),
        ("A JS", "AD", "JH", 3),
    ],
)
def test_blackjacks_are_ranked_by_their_jacks(hand, up, others, expected):
    assert deal_value(RICH_JACKS, cards(hand), cards(up)[0], cards(others)) == pytest.approx(expected)


def test_without_the_rule_a_jack_is_any_ten():
    rules = rules_of(one_eyed_jack=False, one_eyed_jack_pays="3:1", blackjack_pays="6:5")
    assert deal_value(rules, cards("A JS"), "AD", ()) == pytest.approx(34 / 49 * 1.2)


def test_insuring_a_blackjack_is_even_money():
    advice = advise(situation(rules_of("casino"), "A K", "A", "insure decline"))
    assert (advice.best, advice.values["insure"]) == ("decline", pytest.approx(1))


def test_insurance_values_include_the_hand():
    played = advise(situation(RICH_JACKS, "8 8", "A", "hit stand double split surrender"))
    hand = 33 / 49 * played.values[played.best] - 16 / 49
    advice = advise(situation(RICH_JACKS, "8 8", "A", "insure decline"))
    assert advice.values == pytest.approx({"decline": hand, "insure": hand + 16 / 49 - 33 / 49 / 2})


@pytest.mark.parametrize(("others", "best"), [("", "decline"), ("2", "decline"), ("2 3", "insure")])
def test_insurance_pays_once_over_a_third_of_the_unseen_cards_are_tens(others, best):
    assert advise(situation(RICH_JACKS, "9 7", "A", "insure decline", others)).best == best
