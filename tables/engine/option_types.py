"""The types of option that a table can have. `options.py` describes each option with one of them.

Every text here is English marked with `gettext_noop`. The engine never translates: the forms and pages do,
when they show it.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from tables.engine.refusal import Refusal, gettext_noop

if TYPE_CHECKING:
    from tables.engine.options import Rules


class BadRules(Refusal):
    def __init__(self, option: str, template: str, **values: object) -> None:
        super().__init__("bad_rules", template, option=option, **values)
        self.option = option


class Affects(IntEnum):
    """How far a change to an option reaches. Each level also has the consequences of those before it."""

    COMFORT = 1
    """It can change while bets are open, and the bets and the shoe stay."""
    BETS = 2
    """Changing it returns the open bets and retires the shoe."""
    GAME = 3
    """Presets set it, so it decides which preset a table matches."""
    ODDS = 4
    """It can change the house edge or the strategy chart, so it is part of the coach's cache key."""


class Requirement(NamedTuple):
    """A check across several options. Rules that fail it are refused with `message`."""

    is_met: Callable[["Rules"], bool]
    message: str


@dataclass(frozen=True, eq=False)
class Option:
    label: str
    group: str
    """The heading under which the form shows it."""
    affects: Affects
    _: KW_ONLY
    help_text: str = ""
    only_when: Mapping[str, Collection[object]] = field(default_factory=dict)
    """Other options, each with the values that it must have for this one to have any effect.

    Otherwise this one keeps its value, but the form hides it and the rules page and the coach leave it out.
    """
    requires: Requirement | None = None
    """The form shows the refusal at this option, so this option's default must always meet it."""

    @property
    def values(self) -> Sequence[object]:
        """Every value that it may take."""
        raise NotImplementedError

    def check(self, name: str, value: object) -> None:
        """Raise `BadRules` unless `value`, which may be anything a client sent, is one of `values`."""
        raise NotImplementedError


class Switch(Option):
    """On or off."""

    @property
    def values(self) -> Sequence[bool]:
        return (False, True)

    def check(self, name: str, value: object) -> None:
        if not isinstance(value, bool):
            raise BadRules(name, gettext_noop("%(option)s must be true or false."))


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Option):
    """One of a few strings."""

    choices: Sequence[str] | Mapping[str, str]
    """The values, or a label for each value if they are words that need translating."""

    @property
    def values(self) -> Sequence[str]:
        return tuple(self.choices)

    def label_of(self, value: str) -> str:
        return self.choices[value] if isinstance(self.choices, Mapping) else value

    def check(self, name: str, value: object) -> None:
        if value not in self.values:
            raise not_a_choice(name, self.values)


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Option):
    """A whole number from `low` to `high`, both included, which the host types."""

    low: int
    high: int

    @property
    def values(self) -> Sequence[int]:
        return range(self.low, self.high + 1)

    def check(self, name: str, value: object) -> None:
        # `isinstance` would let True pass for 1.
        if type(value) is not int or value not in self.values:
            raise BadRules(name, self._refusal_template(), low=self.low, high=f"{self.high:,}")

    def _refusal_template(self) -> str:
        return gettext_noop("%(option)s must be a whole number from %(low)s to %(high)s.")


class Count(Number):
    """A number with so few values that the host picks it from a list."""


class Chips(Number):
    """An amount in whole chips."""


class Percent(Number):
    """A share out of 100."""


class Timer(Number):
    """A number of seconds, or 0 for no timer."""

    @property
    def values(self) -> Sequence[int]:
        return (0, *super().values)

    def _refusal_template(self) -> str:
        return gettext_noop("%(option)s must be %(low)s to %(high)s seconds, or 0 for no timer.")


def not_a_choice(name: str, choices: Collection[str]) -> BadRules:
    return BadRules(name, gettext_noop("%(option)s must be one of: %(choices)s."), choices=", ".join(choices))
