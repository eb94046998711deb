"""One command's effect on a tournament, while it is being worked out."""

from collections.abc import Callable
from dataclasses import dataclass

from tables.tournaments.state import Tournament

# Gives a new table code. The codes are random, so the draw for the heats uses one as its seed.
CodeSource = Callable[[], str]


@dataclass(frozen=True, slots=True)
class Change:
    tournament: Tournament
    player: str
    now_ms: int
    new_code: CodeSource
