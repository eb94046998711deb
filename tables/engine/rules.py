"""A table's rules as a whole: the presets, and checking, changing and comparing rules.

The options themselves are described in `options.py`.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from msgspec import structs

from tables.engine.option_types import Affects, BadRules, not_a_choice
from tables.engine.options import MAX_SEATS, MAX_STARTING_STACK, OPTIONS, Odds, Rules
from tables.engine.refusal import gettext_noop

# What other modules may import from here although it is defined elsewhere.
__all__ = ["MAX_SEATS", "MAX_STARTING_STACK", "OPTIONS", "BadRules", "Odds", "Rules"]

TENTHS_WON_PER_CHIP: dict[Odds, int] = {"1:1": 10, "6:5": 12, "3:2": 15, "2:1": 20, "3:1": 30}


class Preset(NamedTuple):
    label: str
    summary: str
    rules: Rules


_CASINO = Rules(
    decks=6,
    penetration=75,
    dealer_hits_soft_17=False,
    split_aces_one_card=True,
    insurance=True,
    stand_on_soft_21=True,
    charlie=False,
    dealer_charlie_busts=False,
    one_eyed_jack=False,
)
PRESET_DESCRIPTIONS = {
    "house": Preset(
        gettext_noop("House"),
        gettext_noop("One deck, with doubles, splits and bonus hands such as the five-card Charlie."),
        Rules(),
    ),
    "simple": Preset(
        gettext_noop("Simple"),
        gettext_noop("Hit or stand, and nothing else to learn."),
        Rules(
            dealer_hits_soft_17=False,
            double=False,
            double_after_split=False,
            max_hands=1,
            surrender=False,
            charlie=False,
            dealer_charlie_busts=False,
            one_eyed_jack=False,
        ),
    ),
    "casino": Preset(
        gettext_noop("Casino"),
        gettext_noop("Six decks with insurance, as a casino deals it."),
        _CASINO,
    ),
    "european": Preset(
        gettext_noop("European"),
        gettext_noop("No hole card, one split, and doubles on 9 to 11."),
        structs.replace(_CASINO, hole_card=False, double_on="9-11", max_hands=2, surrender=False),
    ),
}
PRESETS = {name: preset.rules for name, preset in PRESET_DESCRIPTIONS.items()}
DEFAULT_PRESET = "house"

# These can change without returning the bets or retiring the shoe.
COMFORT_OPTIONS = frozenset(name for name, option in OPTIONS.items() if option.affects == Affects.COMFORT)
# These are what a preset sets. The rest, such as stakes and timers, are the same in every preset.
PRESET_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.affects >= Affects.GAME)


def preset_rules(preset: str) -> Rules:
    if preset not in PRESETS:
        raise not_a_choice("preset", PRESETS)
    return PRESETS[preset]


def with_options(base: Rules, options: Mapping[str, Any]) -> Rules:
    """`base` with these untrusted values in place of its own. Raises `BadRules` for the first wrong one."""
    for name, value in options.items():
        if name not in OPTIONS:
            raise BadRules(ascii(name[:40]), gettext_noop("There is no rule called %(option)s."))
        OPTIONS[name].check(name, value)
    rules = structs.replace(base, **options)
    for name, option in OPTIONS.items():
        if option.requires and not option.requires.is_met(rules):
            raise BadRules(name, option.requires.message)
    return rules


def changed_options(old: Rules, new: Rules) -> set[str]:
    return {name for name in OPTIONS if getattr(old, name) != getattr(new, name)}


def matching_preset(rules: Rules) -> str | None:
    """The preset that plays the same game, whatever the stakes and timers."""
    for name, preset in PRESETS.items():
        if changed_options(preset, rules).isdisjoint(PRESET_OPTIONS):
            return name
    return None


def conditions_of(name: str) -> list[tuple[str, Collection[object]]]:
    """The option's `only_when`, followed by that of each option named in it, and so on."""
    own = OPTIONS[name].only_when
    return [*own.items(), *(condition for other in own for condition in conditions_of(other))]


def has_effect(name: str, rules: Rules) -> bool:
    """False if another option makes this one pointless, as no Charlies does to what a Charlie pays."""
    return all(getattr(rules, other) in values for other, values in conditions_of(name))
