"""A table's options: their presets and the values that each may take."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, structs

from tables.engine.refusal import Refusal, gettext_noop

MAX_SEATS = 7
MAX_BET = 1_000_000
MAX_STARTING_STACK = 1_000_000_000

Odds = Literal["1:1", "6:5", "3:2", "2:1", "3:1"]
TENTHS_WON_PER_CHIP: dict[Odds, int] = {"1:1": 10, "6:5": 12, "3:2": 15, "2:1": 20, "3:1": 30}


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are the `house` preset. Amounts here are whole chips."""

    decks: int = 1
    penetration: int = 0
    dealer_hits_soft_17: bool = True
    blackjack_pays: Odds = "3:2"
    double: bool = True
    double_after_split: bool = True
    max_hands: int = 4
    split_by: Literal["value", "rank"] = "value"
    split_aces_one_card: bool = False
    surrender: bool = True
    insurance: bool = False
    stand_on_soft_21: bool = False
    charlie: bool = True
    dealer_charlie_busts: bool = True
    one_eyed_jack: bool = True
    five_card_charlie_pays: Odds = "1:1"
    six_card_charlie_pays: Odds = "1:1"
    one_eyed_jack_pays: Odds = "3:2"
    seats: int = MAX_SEATS
    min_bet: int = 1
    max_bet: int = MAX_BET
    starting_stack: int = 1_000_000
    bet_seconds: int = 20
    turn_seconds: int = 30
    seats_per_player: int = MAX_SEATS
    hints: bool = True


DEFAULT_PRESET = "house"
PRESETS: dict[str, Rules] = {
    "house": Rules(),
    "simple": Rules(
        dealer_hits_soft_17=False,
        double=False,
        double_after_split=False,
        max_hands=1,
        surrender=False,
        charlie=False,
        dealer_charlie_busts=False,
        one_eyed_jack=False,
    ),
    "casino": Rules(
        decks=6,
        penetration=75,
        dealer_hits_soft_17=False,
        split_aces_one_card=True,
        insurance=True,
        stand_on_soft_21=True,
        charlie=False,
        dealer_charlie_busts=False,
        one_eyed_jack=False,
    ),
}

OPTIONS: tuple[str, ...] = Rules.__struct_fields__
TIMERS = ("bet_seconds", "turn_seconds")
RANGES: dict[str, tuple[int, int]] = {
    "decks": (1, 8),
    "penetration": (0, 85),
    "max_hands": (1, 4),
    "seats": (1, MAX_SEATS),
    "min_bet": (1, MAX_BET),
    "max_bet": (1, MAX_BET),
    "starting_stack": (1, MAX_STARTING_STACK),
    "bet_seconds": (3, 300),
    "turn_seconds": (3, 300),
    "seats_per_player": (1, MAX_SEATS),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "blackjack_pays": ("1:1", "6:5", "3:2"),
    "split_by": ("value", "rank"),
    "five_card_charlie_pays": ("1:1", "3:2", "2:1", "3:1"),
    "six_card_charlie_pays": ("1:1", "3:2", "2:1", "3:1"),
    "one_eyed_jack_pays": ("3:2", "2:1", "3:1"),
}
# These can change without returning the bets or retiring the shoe.
COMFORT_OPTIONS = frozenset({*TIMERS, "hints", "seats_per_player"})
# The same in every preset.
TABLE_OPTIONS = COMFORT_OPTIONS | {"seats", "min_bet", "max_bet", "starting_stack"}


class BadRules(Refusal):
    def __init__(self, option: str, template: str, **values: object) -> None:
        super().__init__("bad_rules", template, option=option, **values)
        self.option = option


def preset_rules(preset: str) -> Rules:
    if preset not in PRESETS:
        raise _not_a_choice("preset", tuple(PRESETS))
    return PRESETS[preset]


def with_options(base: Rules, options: Mapping[str, Any]) -> Rules:
    """Lay untrusted options over `base`, or raise `BadRules` naming the first that is wrong."""
    for option, value in options.items():
        _check_option(option, value)
    rules = structs.replace(base, **options)
    if rules.min_bet > rules.max_bet:
        raise BadRules("max_bet", gettext_noop("The maximum bet cannot be below the minimum bet."))
    if rules.min_bet > rules.starting_stack:
        raise BadRules("starting_stack", gettext_noop("The starting stack must cover the minimum bet."))
    return rules


def changed_options(old: Rules, new: Rules) -> set[str]:
    return {option for option in OPTIONS if getattr(old, option) != getattr(new, option)}


def matching_preset(rules: Rules) -> str | None:
    """The preset that plays the same game, whatever the stakes and timers."""
    matches = (name for name, preset in PRESETS.items() if changed_options(preset, rules) <= TABLE_OPTIONS)
    return next(matches, None)


def _check_option(option: str, value: object) -> None:
    if option not in OPTIONS:
        raise BadRules(ascii(option[:40]), gettext_noop("There is no rule called %(option)s."))
    if option in CHOICES:
        if value not in CHOICES[option]:
            raise _not_a_choice(option, CHOICES[option])
    elif option in RANGES:
        _check_number(option, value)
    elif not isinstance(value, bool):
        raise BadRules(option, gettext_noop("%(option)s must be true or false."))


def _check_number(option: str, value: object) -> None:
    low, high = RANGES[option]
    if type(value) is int and (low <= value <= high or (value == 0 and option in TIMERS)):
        return
    if option in TIMERS:
        template = gettext_noop("%(option)s must be %(low)s to %(high)s seconds, or 0 for no timer.")
    else:
        template = gettext_noop("%(option)s must be a whole number from %(low)s to %(high)s.")
    raise BadRules(option, template, low=low, high=f"{high:,}")


def _not_a_choice(option: str, choices: tuple[str, ...]) -> BadRules:
    return BadRules(
        option, gettext_noop("%(option)s must be one of: %(choices)s."), choices=", ".join(choices)
    )
