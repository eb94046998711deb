"""Everything that can be asked of a tournament. Where a table has the same command, that one is used."""

from typing import Any

from tables.engine.commands import (
    AddBot,
    Command,
    Face,
    ForgetPlayer,
    MoveSeats,
    Mute,
    PassHost,
    Pause,
    PlayAgain,
    Remove,
    Resume,
    ReturnBot,
    Start,
    Unbar,
    Watch,
)
from tables.tournaments.state import Stacks

# From any player


class Enter(Command, frozen=True):
    """Enter, or change one's name or face."""

    name: str
    face: Face | None = None


class Withdraw(Command, frozen=True):
    pass


class CallClock(Command, frozen=True):
    """End the host's pause after a while, unless the host pauses again."""


PlayerCommand = Enter | Withdraw | CallClock | Watch

# From the host or the operator


class SetUp(Command, frozen=True):
    name: str | None = None
    rounds: int | None = None
    preset: str | None = None
    rules: dict[str, Any] = {}


class Cancel(Command, frozen=True):
    pass


HostCommand = SetUp | AddBot | Remove | Unbar | Mute | PassHost | Start | Pause | Resume | Cancel

# From the server only


class Advance(Command, frozen=True):
    """Note the results of tables that have finished, by their codes, and carry out whatever is then due."""

    results: dict[str, Stacks]


class StandIn(Command, frozen=True):
    """Change the host, but not the owner."""

    player: str


ServerCommand = Advance | StandIn | PlayAgain | ReturnBot | MoveSeats | ForgetPlayer
