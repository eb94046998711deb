"""One command's effect on a table, while it is being worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tables.engine.events import CameBack, Event, WentAway
from tables.engine.records import Movement, MovementKind, RetiredShoe, RoundRecord
from tables.engine.state import Missed, Seat, Table

Json = dict[str, Any]
SeedSource = Callable[[], bytes]


@dataclass(slots=True)
class Change:
    table: Table
    player: str
    now_ms: int
    new_seed: SeedSource
    events: list[Event] = field(default_factory=list)
    reply: Json = field(default_factory=dict)
    movements: list[Movement] = field(default_factory=list)
    settled: RoundRecord | None = None
    retired_shoes: list[RetiredShoe] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def move_chips(self, seat: Seat, kind: MovementKind, amount_tenths: int, reason: str = "") -> None:
        """The only way that a sitting's chips change, so the ledger cannot miss one."""
        seat.stack_tenths += amount_tenths
        self.movements.append(
            Movement(
                kind=kind,
                sitting=seat.sitting,
                standing=seat.standing,
                seat=seat.number,
                amount_tenths=amount_tenths,
                round=self.table.round,
                reason=reason,
            )
        )

    def set_away(self, seat: Seat, away: bool, *, timed_out: Missed | None = None) -> None:
        if seat.bot:
            return
        seat.timed_out = timed_out
        seat.sitting_out &= away
        if seat.away != away:
            seat.away = away
            self.emit(WentAway(seat.number, seat.name) if away else CameBack(seat.number, seat.name))
