"""What flows from a live table to the database. These structs are stored: add fields only with defaults.

Nothing here holds a live shoe's seed or order.
"""

from typing import Literal

from msgspec import Struct, field

from tables.engine.cards import Card
from tables.engine.results import Decision, Result, ShoeProof, Tally
from tables.engine.rules import Rules
from tables.engine.state import FORMAT, Seat, Setup, Standing

MovementKind = Literal["buy_in", "top_up", "round", "adjustment", "cash_out"]


class Movement(Struct, frozen=True, kw_only=True):
    """Chips entering (positive) or leaving one sitting."""

    kind: MovementKind
    sitting: int
    standing: int
    seat: int
    amount_tenths: int
    round: int
    reason: str = ""


class RoundRecord(Struct, frozen=True, kw_only=True):
    """Enough to replay the round."""

    format: int = FORMAT
    result: Result
    rules: Rules
    decisions: list[Decision]
    running_nets_tenths: dict[int, int]  # after this round, by standing number
    # How many cards of each rank, ace to king, earlier rounds had shown since the shuffle. Empty if none had.
    seen_by_rank: tuple[int, ...] = ()


class RetiredShoe(Struct, frozen=True, kw_only=True):
    round: int
    proof: ShoeProof
    lost_in_restore: bool = False  # why it has no seed, if that was no fault


class Checkpoint(Struct, kw_only=True):
    """A table as it can be rebuilt: between rounds, with every stake back in its stack."""

    format: int = FORMAT
    setup: Setup
    practice_cards: list[Card] = []
    version: int = 0
    last_id: int = 0
    round: int = 1
    seats: list[Seat] = []
    standings: list[Standing] = []
    dealer_tally: Tally = field(default_factory=Tally)
    live_shoe: ShoeProof | None = None  # None while the table rests, when no shoe is in play
    restored: Literal["shoe_dealt", "shoe_undealt"] | None = None  # if it has come back from a backup


class Record(Struct, frozen=True, kw_only=True):
    """Everything that one change to a table must write to the database."""

    format: int = FORMAT
    code: str
    at_ms: int
    checkpoint: Checkpoint
    movements: list[Movement]
    round: RoundRecord | None
    shoes: list[RetiredShoe]
