"""Which rule sets have the same odds, so that they can share one computed strategy."""

from tables.engine.option_types import Affects
from tables.engine.rules import OPTIONS, Rules, has_effect

_ODDS_OPTIONS = [name for name, option in OPTIONS.items() if option.affects == Affects.ODDS]


def game_key(rules: Rules) -> Rules:
    """A key for caches: `rules`, with the default for every option that cannot change `analyse`'s result."""
    return Rules(**{name: getattr(rules, name) for name in _ODDS_OPTIONS if has_effect(name, rules)})
