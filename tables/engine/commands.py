"""Everything that can be asked of a table. Tags and fields of the first two groups are the protocol's."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tables.engine import faces
from tables.engine.rules import MAX_SEATS, Rules
from tables.engine.situation import Action

# Stands where a player's id would when the command comes from the admin or from the server itself.
OPERATOR = "operator"

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Face = Annotated[str, Meta(pattern=faces.PATTERN)]
Entropy = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,32}\Z")]


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Command(Struct, frozen=True, tag=_snake_case):
    pass


# From any player


class Sit(Command, frozen=True):
    name: str
    seat: SeatNumber | None = None
    face: Face | None = None


class Watch(Command, frozen=True):
    """Give a name without sitting down, and join or leave the queue for a seat."""

    name: str
    face: Face | None = None
    queue: bool = False


class SetProfile(Command, frozen=True):
    seat: int
    name: str | None = None
    face: Face | None = None


class SideAmounts(Struct, frozen=True, forbid_unknown_fields=True):
    pair: int | float = 0
    poker: int | float = 0


class Bet(Command, frozen=True):
    seat: int
    round: int
    amount: int | float
    entropy: Entropy | None = None
    side: SideAmounts | None = None


class ClearBet(Command, frozen=True):
    seat: int
    round: int


class Act(Command, frozen=True):
    seat: int
    prompt: int
    action: Action
    hinted: bool = False  # The server sets this if it gave a hint for the prompt.
    review: bool = False  # Afterwards, tell this socket what the coach makes of the move.


class TopUp(Command, frozen=True):
    seat: int


class SitOut(Command, frozen=True):
    seat: int


class SitIn(Command, frozen=True):
    seat: int


class SetAutoplay(Command, frozen=True):
    seat: int
    enabled: bool


class Leave(Command, frozen=True):
    seat: int


class CallClock(Command, frozen=True):
    """Start a timer on whoever the table is waiting for, at a table that has none."""

    round: int


PlayerCommand = (
    Sit | Watch | SetProfile | Bet | ClearBet | Act | TopUp | SitOut | SitIn | SetAutoplay | Leave | CallClock
)


# From the host or the operator


class SetRules(Command, frozen=True):
    preset: str | None = None
    rules: dict[str, Any] = {}


class SetTable(Command, frozen=True):
    name: str | None = None
    listed: bool | None = None
    locked: bool | None = None


class Pause(Command, frozen=True):
    pass


class Resume(Command, frozen=True):
    pass


class DealNow(Command, frozen=True):
    round: int


class ForceStand(Command, frozen=True):
    seat: int
    prompt: int


class Remove(Command, frozen=True):
    player: str
    bar: bool = False
    seat: SeatNumber | None = None  # only this one of the player's seats


class Unbar(Command, frozen=True):
    player: str


class Mute(Command, frozen=True):
    player: str
    muted: bool


class PassHost(Command, frozen=True):
    player: str


class AddBot(Command, frozen=True):
    seat: SeatNumber | None = None


class Start(Command, frozen=True):
    pass


class LastRounds(Command, frozen=True):
    enabled: bool = True


class Close(Command, frozen=True):
    after_round: bool = False


HostCommand = (
    SetRules
    | SetTable
    | Pause
    | Resume
    | DealNow
    | ForceStand
    | Remove
    | Unbar
    | Mute
    | PassHost
    | AddBot
    | Start
    | LastRounds
    | Close
)


# From the operator or the server only; no socket can express these


class ScheduleRules(Command, frozen=True):
    """Change the rules now if bets are open, or else when the round ends."""

    rules: Rules


class VoidRound(Command, frozen=True):
    round: int


class AdjustStack(Command, frozen=True):
    sitting: int
    amount_tenths: int
    reason: str


class MoveSeats(Command, frozen=True):
    player: str
    to: str


class MergePlayers(Command, frozen=True):
    """`player` has turned out to be the same person as `to`, so all that one has here becomes the other's."""

    player: str
    to: str


class ForgetPlayer(Command, frozen=True):
    """The player's row is about to be deleted: unseat them, and leave their standings with no owner."""

    player: str


class PlayAgain(Command, frozen=True):
    """Name a closed table's successor, unless it has one. `everyone` asks all its browsers to go there."""

    code: str
    everyone: bool


class ReturnBot(Command, frozen=True):
    """A bot from the evening before, under its own name. Any other might be that of a person who follows."""

    name: str
    seat: int | None = None


class Adjourn(Command, frozen=True):
    """Close the table between rounds, and send everyone to the tournament with this code."""

    to: str


class SyncContest(Command, frozen=True):
    """What a contest's organiser has decided, as of one `version` of its own state."""

    version: int
    players: dict[int, str]  # by entry; anyone who has been removed is left out
    muted: tuple[str, ...]
    paused_by: Literal["host", "operator"] | None
    cancelled: bool
    barred: tuple[tuple[str, str], ...] = ()  # each one's player and name


class AutoAct(Command, frozen=True):
    """The strategy's decision for a player whose time ran out."""

    seat: int
    prompt: int
    action: Action


class SetSockets(Command, frozen=True):
    """Who has how many sockets open on one worker."""

    worker: str
    players: dict[str, int]
    screens: dict[str, int] = {}


class Tick(Command, frozen=True):
    """Carry out whatever is due. `resumed_ms` is when the site last came back from an outage."""

    resumed_ms: int
    idle_ms: int


ServerCommand = (
    ScheduleRules
    | VoidRound
    | AdjustStack
    | MoveSeats
    | MergePlayers
    | ForgetPlayer
    | PlayAgain
    | ReturnBot
    | Adjourn
    | SyncContest
    | AutoAct
    | SetSockets
    | Tick
)
