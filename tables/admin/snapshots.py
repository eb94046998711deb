"""Read-only snapshots of tables for the admin's pages.

A snapshot shows only what a watcher sees. Taking one never loads a resting table into Redis.
"""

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
class Snapshot:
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


def snapshot_of(row: Table) -> Snapshot:
    return snapshots_of([row])[0]


def snapshots_of(rows: Sequence[Table]) -> list[Snapshot]:
    try:
        found = overview.states([row.code for row in rows])
    except Unavailable:
        return [_as_recorded(row, "unreachable") for row in rows]
    return [snapshot_from_states(found, row) for row in rows]


def snapshot_from_states(found: overview.States, row: Table) -> Snapshot:
    if row.code not in found:
        return _as_recorded(row, "closed" if row.closed else "resting")
    if table := found[row.code]:
        return _snapshot(row, table, overview.condition(table), is_live=True)
    return _as_recorded(row, "unreadable")


def _as_recorded(row: Table, condition: str) -> Snapshot:
    try:
        checkpoint = msgspec.structs.replace(row.checkpoint, live_shoe=None)
    except msgspec.DecodeError:
        return Snapshot(row, "damaged")
    # This copy is only displayed and never dealt from, so a seed of zeros will do.
    table = checkpoints.restore(row.code, checkpoint, 0, 0, lambda: bytes(SEED_BYTES)).table
    return _snapshot(row, table, condition, is_live=False)


def _snapshot(row: Table, table: state.Table, condition: str, *, is_live: bool) -> Snapshot:
    frame = view.table_frame(table, [], 0)
    for shown, seat in zip(frame["seats"], table.seats, strict=True):
        shown["sitting"] = seat.sitting
        is_sealed = shown.get("sealed")
        shown["stack"] = formats.amount(seat.whole_stack_tenths if is_sealed else seat.stack_tenths)
        shown["staked"] = "sealed" if is_sealed else formats.amount(seat.staked_tenths)
        shown["hands"] = [formats.hand(hand["cards"]) for hand in shown["hands"]]
    waiting = table.setup.next_rules
    return Snapshot(row, condition, is_live, frame, waiting or table.rules, waiting is not None)
