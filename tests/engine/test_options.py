import re
from pathlib import Path

import msgspec
import pytest

from tables.engine.option_types import Affects, Number, Switch
from tables.engine.rules import (
    OPTIONS,
    PRESET_OPTIONS,
    PRESETS,
    BadRules,
    Rules,
    changed_options,
    has_effect,
    matching_preset,
    preset_rules,
    with_options,
)

REPOSITORY = Path(__file__).parents[2]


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


def test_an_option_has_no_effect_when_the_one_it_depends_on_has_none(monkeypatch):
    dependent = Switch("Made up", "Moves", Affects.ODDS, only_when={"split_aces_one_card": [True]})
    monkeypatch.setitem(OPTIONS, "made_up", dependent)
    assert has_effect("made_up", Rules(split_aces_one_card=True))
    assert not has_effect("made_up", Rules(split_aces_one_card=False))
    assert not has_effect("made_up", Rules(split_aces_one_card=True, max_hands=1))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_valid_and_sets_only_options_of_the_game(preset):
    rules = PRESETS[preset]
    assert with_options(Rules(), msgspec.structs.asdict(rules)) == rules
    assert changed_options(Rules(), rules) <= set(PRESET_OPTIONS)
    assert matching_preset(rules) == preset


# The tests below say what is still missing when an option has just been added.


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_can_be_stored_and_read_back_with_each_value(name):
    """A value that the description allows but the field's type does not would make its table unreadable."""
    option = OPTIONS[name]
    for value in (option.values[0], option.values[-1]) if isinstance(option, Number) else option.values:
        rules = Rules(**{name: value})
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(rules), type=Rules) == rules


def test_options_depend_on_options_and_values_that_exist():
    for name, option in OPTIONS.items():
        for other, values in option.only_when.items():
            assert other in OPTIONS, f"{name} depends on {other}, which is not an option."
            for value in values:
                OPTIONS[other].check(other, value)


def test_the_game_reads_every_option():
    folders = [REPOSITORY / "tables" / folder for folder in ("engine", "live", "consumers")]
    files = [file for folder in folders for file in folder.rglob("*.py") if file.name != "options.py"]
    read = {name for file in files for name in re.findall(r"rules\.(\w+)", file.read_text())}
    assert not OPTIONS.keys() - read, "These options do nothing: no code reads `rules.<option>`."


@pytest.mark.parametrize("name", OPTIONS)
def test_the_manual_lists_an_option_with_its_value_in_each_preset(name):
    manual = (REPOSITORY / "docs/playing.md").read_text().partition("## Options")[2]
    row = re.search(rf"^\| `{name}` \|[^|]+\| (.+) \|$", manual, re.MULTILINE)
    assert row, f"Add a row for `{name}` under Options in docs/playing.md."
    columns = PRESETS.values() if name in PRESET_OPTIONS else [Rules()]
    assert row[1].split(" | ") == [as_in_the_manual(getattr(rules, name)) for rules in columns]


def as_in_the_manual(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else value
