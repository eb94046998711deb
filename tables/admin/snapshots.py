"""What an operator may see of a table: what a watcher sees. Looking never wakes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from tables.admin import formats
from tables.engine import checkpoints, state, view
from tables.engine.change import Json
from tables.engine.rules import Rules
from tables.engine.shoe import SEED_BYTES
from tables.live.errors import Unavailable
from tables.models import Table
from tables.operations import overview

WARNINGS = {
    "unreachable": "Redis cannot be reached. This is the table as last recorded, and it takes no commands.",
    "unreadable": (
        "This table's state in Redis cannot be read, so this is the table as last recorded. The next visit "
        "or command rebuilds it from that, and returns the stakes of any round in play."
    ),
    "damaged": "This table's checkpoint in the database cannot be read. Restore a backup, or delete it.",
}


@dataclass(frozen=True)
class Glance:
    row: Table
    condition: str  # one of `overview.CONDITIONS` or of `WARNINGS`, or "resting"
    is_live: bool = False
    frame: Json = field(default_factory=dict)
    rules: Rules | None = None  # with any change that is waiting for the round to end
    rules_are_waiting: bool = False

    @property
    def warning(self) -> str:
        return WARNINGS.get(self.condition, "")

    @property
    def is_open(self) -> bool:
        return bool(self.frame) and not self.frame["closed"]

    @property
    def seats(self) -> list[Json]:
        return list(self.frame.get("seats", []))

    @property
    def names(self) -> str:
        return ", ".join(seat["name"] for seat in self.seats)

    @property
    def dealer_cards(self) -> str:
        return formats.cards(self.frame["dealer"]["cards"])


def glance_at(row: Table) -> Glance:
    return glance_at_all([row])[0]


def glance_at_all(rows: Sequence[Table]) -> list[Glance]:
    try:
        found = overview.states([row.code for row in rows])
    except Unavailable:
        return [_as_recorded(row, "unreachable") for row in rows]
    return [glance_among(found, row) for row in rows]


def glance_among(found: overview.States, row: Table) -> Glance:
    if row.code not in found:
        return _as_recorded(row, "closed" if row.closed else "resting")
    if table := found[row.code]:
        return _glance(row, table, overview.condition(table), is_live=True)
    return _as_recorded(row, "unreadable")


def _as_recorded(row: Table, condition: str) -> Glance:
    try:
        checkpoint = msgspec.structs.replace(row.checkpoint, live_shoe=None)
    except msgspec.DecodeError:
        return Glance(row, "damaged")
    # A copy made only to be looked at, so its shoe does not matter.
    table = checkpoints.restore(row.code, checkpoint, 0, 0, lambda: bytes(SEED_BYTES)).table
    return _glance(row, table, condition, is_live=False)


def _glance(row: Table, table: state.Table, condition: str, *, is_live: bool) -> Glance:
    frame = view.table_frame(table, [], 0)
    for shown, seat in zip(frame["seats"], table.seats, strict=True):
        shown["sitting"] = seat.sitting
        shown["stack"] = formats.amount(seat.stack_tenths)
        shown["staked"] = formats.amount(seat.staked_tenths)
        shown["hands"] = [formats.hand(hand["cards"]) for hand in shown["hands"]]
    waiting = table.setup.next_rules
    return Glance(row, condition, is_live, frame, waiting or table.rules, waiting is not None)
