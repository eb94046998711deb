"""What a tournament plays: its rules, its number of rounds, and how long that should take."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from tables.engine import names
from tables.engine.refusal import gettext_noop
from tables.engine.rules import MAX_SEATS, PRESET_OPTIONS, BadRules, Rules, preset_rules, with_options
from tables.tournaments.state import Tournament

MIN_ENTRANTS = 2
MAX_ENTRANTS = MAX_SEATS * MAX_SEATS
MIN_ROUNDS = 3
MAX_ROUNDS = 50
DEFAULT_ROUNDS = 12
BREAK_MS = 15_000
# docs/performance.md measures 14 s for seven who never hesitate. This leaves room for those who do.
USUAL_ROUND_MS = 20_000

_DEFAULTS = {
    "starting_stack": 10_000,
    "min_bet": 100,
    "max_bet": 5_000,
    "bet_seconds": 15,
    "turn_seconds": 15,
}
_FIXED = {"turns": "together", "hints": False, "seats": MAX_SEATS, "seats_per_player": 1, "side_bets": False}


def usual_rules(game: Rules) -> Rules:
    """That game at a tournament's usual stakes and pace."""
    return changed_rules(with_game(with_options(Rules(), _DEFAULTS), game), {})


def with_game(rules: Rules, game: Rules) -> Rules:
    """The stakes and pace of `rules`, with the cards, moves and payouts of `game`."""
    return structs.replace(rules, **{name: getattr(game, name) for name in PRESET_OPTIONS})


def rules_for(preset: str, options: Mapping[str, Any]) -> Rules:
    return changed_rules(usual_rules(preset_rules(preset)), options)


def changed_rules(base: Rules, options: Mapping[str, Any]) -> Rules:
    """Options that a tournament fixes are overruled and not refused, so a table's rules can be passed."""
    rules = with_options(with_options(base, {**options, "side_bets": False}), _FIXED)
    for timer in ("bet_seconds", "turn_seconds"):
        if not getattr(rules, timer):
            raise BadRules(timer, gettext_noop("A tournament needs its timers, so %(option)s cannot be 0."))
    return rules


def checked_rounds(rounds: int) -> int:
    if not MIN_ROUNDS <= rounds <= MAX_ROUNDS:
        template = gettext_noop("A tournament's tables play %(low)s to %(high)s rounds.")
        raise BadRules("rounds", template, low=MIN_ROUNDS, high=MAX_ROUNDS)
    return rounds


def new_tournament(code: str, now_ms: int, *, host: str, name: str, rules: Rules, rounds: int) -> Tournament:
    return Tournament(
        code=code,
        changed_ms=now_ms,
        name=names.table_name(name),
        rules=changed_rules(rules, {}),
        rounds=checked_rounds(rounds),
        owner=host,
        host=host,
    )


def usual_minutes(entrants: int, rounds: int) -> int:
    stage_ms = rounds * USUAL_ROUND_MS
    return math.ceil((stage_ms if entrants <= MAX_SEATS else 2 * stage_ms + BREAK_MS) / 60_000)
