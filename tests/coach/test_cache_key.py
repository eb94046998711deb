"""An option that is wrongly left out of the key would give one table another table's odds."""

import pytest
from msgspec import structs

from tables.coach import analyse, game_key
from tables.coach.strategy import _analyse
from tables.engine.option_types import Affects
from tables.engine.rules import OPTIONS, PRESETS, Rules
from tests.option_cases import rules_differing_in, with_another_value

ODDS_OPTIONS = [name for name, option in OPTIONS.items() if option.affects == Affects.ODDS]
CONDITIONS = [(name, other) for name in ODDS_OPTIONS for other in OPTIONS[name].only_when]


@pytest.mark.parametrize("name", OPTIONS)
def test_the_key_holds_the_options_that_affect_the_odds_and_no_others(name):
    one, another = rules_differing_in(name)
    assert (game_key(one) != game_key(another)) == (name in ODDS_OPTIONS)


def test_the_coach_ignores_the_options_that_are_said_not_to_affect_the_odds():
    rules = Rules()
    for name in OPTIONS.keys() - ODDS_OPTIONS:
        rules = with_another_value(rules, name)
    # `analyse` goes through the key, and `_analyse` takes the rules as they are.
    assert _analyse(rules) == analyse(Rules()), "An option that the coach reads must be Affects.ODDS."


@pytest.mark.parametrize(("name", "other"), CONDITIONS)
def test_the_coach_ignores_an_option_whose_condition_is_not_met(name, other):
    unmet = next(value for value in OPTIONS[other].values if value not in OPTIONS[name].only_when[other])
    one, another = (
        structs.replace(rules, **{other: unmet}) for rules in rules_differing_in(name, PRESETS["simple"])
    )
    assert game_key(one) == game_key(another)
    assert _analyse(one) == _analyse(another), f"{name} changes the odds although {other} is {unmet}."
