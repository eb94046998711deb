import json

import pytest
from django.utils import translation
from msgspec import structs

from tables.engine.rules import OPTIONS, PRESETS, Rules
from tables.forms import RulesForm


def submitted(rules=PRESETS["house"], **typed):
    """The form as a browser would send it, which leaves out a switch that is off."""
    shown = {field.name: field.value() for field in RulesForm.showing(rules)}
    return RulesForm(
        {name: "on" if value is True else value for name, value in shown.items() if value} | typed
    )


def test_every_option_has_one_field_in_one_group():
    assert list(RulesForm().fields) == list(OPTIONS)
    assert sorted(field.name for _, fields in RulesForm().groups() for field in fields) == sorted(OPTIONS)


def test_the_script_is_told_what_an_option_depends_on_and_whether_it_affects_the_odds():
    attributes = {name: field.widget.attrs for name, field in RulesForm().fields.items()}
    conditions = json.loads(attributes["double_after_split"]["data-only-when"])
    assert conditions == [["double", [True]], ["max_hands", [2, 3, 4]]]
    assert attributes["decks"]["data-affects-odds"]
    assert not attributes["penetration"]["data-affects-odds"]


@pytest.mark.parametrize("preset", PRESETS)
def test_rules_survive_being_shown_and_sent_back(preset):
    form = submitted(PRESETS[preset])
    assert form.is_valid(), form.errors
    assert form.rules == PRESETS[preset]


def test_amounts_are_read_as_people_type_them():
    form = submitted(min_bet="1,000", max_bet="5만", starting_stack="２００ｋ", turn_seconds="0")
    assert form.is_valid(), form.errors
    assert form.rules == structs.replace(
        Rules(), min_bet=1_000, max_bet=50_000, starting_stack=200_000, turn_seconds=0
    )


def test_every_fault_is_reported_at_its_own_field_by_its_label():
    form = submitted(
        decks="9", bet_seconds="2", blackjack_pays="9:1", starting_stack="lots", min_bet="50", max_bet="5"
    )
    assert form.errors == {
        "decks": ["Decks must be a whole number from 1 to 8."],
        "bet_seconds": ["Seconds to bet must be 3 to 300 seconds, or 0 for no timer."],
        "blackjack_pays": ["Blackjack pays must be one of: 1:1, 6:5, 3:2."],
        "starting_stack": ["Enter a whole number of chips, such as 10,000 or 10k."],
        "max_bet": ["The maximum bet cannot be below the minimum bet."],
    }


def test_a_fault_is_reported_in_korean():
    with translation.override("ko"):
        (message,) = submitted(decks="9").errors["decks"]
    assert message.startswith("덱 수")
    assert "must" not in message


def test_a_timer_and_a_percentage_are_read_with_their_units():
    form = submitted(penetration="75%", turn_seconds="30s", bet_seconds="1분")
    assert form.is_valid()
    assert (form.rules.penetration, form.rules.turn_seconds, form.rules.bet_seconds) == (75, 30, 60)
