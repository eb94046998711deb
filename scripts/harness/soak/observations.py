"""What the clients believe happened, from what they were told."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from harness.client import Json

STARTING_STACK = 1_000_000


def tenths(chips: float) -> int:
    return round(chips * 10)


@dataclass
class SeatLog:
    """What happened to one seat. Bets are lists so that one which was lost and made again shows as two."""

    seat: int
    bets: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    decisions: defaultdict[int, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    results: dict[int, Json] = field(default_factory=dict)
    ledger: list[tuple[str, int]] = field(default_factory=lambda: [("buy_in", tenths(STARTING_STACK))])
    newest_version: int = 0

    @property
    def stack_tenths(self) -> int:
        return sum(amount for _, amount in self.ledger)

    def note_result(self, result: Json | None) -> None:
        if result and result["round"] not in self.results:
            own = next((seat for seat in result["seats"] if seat["seat"] == self.seat), None)
            if own:
                self.results[result["round"]] = own
                self.ledger.append(("round", tenths(own["net"])))


@dataclass
class RunLog:
    """What happened in the whole run."""

    seat_logs: dict[str, list[SeatLog]] = field(default_factory=dict)
    last_rounds: Counter[str] = field(default_factory=Counter)  # by table, the latest that anyone bet on
    counts: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    closing: bool = False
