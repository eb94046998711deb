import pytest

from tables.engine.rules import PRESETS, BadRules, Rules, matching_preset, preset_rules, with_options


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 0},
        {"decks": 9},
        {"decks": True},
        {"decks": "2"},
        {"decks": None},
        {"penetration": 86},
        {"blackjack_pays": "2:1"},
        {"blackjack_pays": ["3:2"]},
        {"one_eyed_jack_pays": "1:1"},
        {"double": 1},
        {"max_hands": 5},
        {"seats": 8},
        {"turn_seconds": 2},
        {"bet_seconds": 301},
        {"min_bet": 10, "max_bet": 9},
        {"min_bet": 10, "starting_stack": 9},
        {"jokers": True},
    ],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises(BadRules) as raised:
        with_options(Rules(), options)
    assert raised.value.option.strip("'") == list(options)[-1]


def test_the_extremes_are_allowed():
    extremes = {"decks": 8, "penetration": 85, "turn_seconds": 0, "bet_seconds": 3, "starting_stack": 10**9}
    assert with_options(Rules(), extremes) == Rules(**extremes)


def test_an_unknown_preset():
    with pytest.raises(BadRules, match="house, simple, casino"):
        preset_rules("vegas")


def test_a_preset_is_recognised_whatever_the_stakes():
    assert matching_preset(with_options(PRESETS["casino"], {"min_bet": 5, "turn_seconds": 0})) == "casino"
    assert matching_preset(with_options(PRESETS["casino"], {"decks": 5})) is None
