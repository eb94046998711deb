"""Choosing the best of several valued actions."""

from collections.abc import Mapping

from tables.engine.situation import Action

# Of equally good actions the earliest here is advised: the one that stakes and draws the least.
_TIE_ORDER: tuple[Action, ...] = ("stand", "decline", "hit", "surrender", "double", "split", "insure")
_SIGNIFICANT_DECIMALS = 12


def rounded(value: float) -> float:
    """Round away floating-point error, so that equally good actions compare as equal."""
    return round(value, _SIGNIFICANT_DECIMALS)


def best_action(values: Mapping[Action, float]) -> Action:
    return max(values, key=lambda action: (rounded(values[action]), -_TIE_ORDER.index(action)))
