"""Who is ahead of whom: at one table, after the heats, and at the end."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

from tables.engine.money import tenths
from tables.engine.rules import MAX_SEATS
from tables.tournaments.state import Progress, Stacks, StageTable, Tournament


def table_sizes(entrants: int) -> list[int]:
    """The fewest tables that seat them, with sizes that differ by at most one, the larger first."""
    tables = math.ceil(entrants / MAX_SEATS)
    return [entrants // tables + (number < entrants % tables) for number in range(tables)]


def cut_into_tables(entries: Sequence[int]) -> list[list[int]]:
    sizes = table_sizes(len(entries))
    return [list(entries[end - size : end]) for size, end in zip(sizes, accumulate(sizes), strict=True)]


class Ranking:
    """The latest stage as it stands. Entrants are named by their entries, and those removed are left out."""

    def __init__(self, tournament: Tournament, progress: Mapping[str, Progress] | None = None) -> None:
        """`progress` is by table code. It is needed only for tables that have no result yet."""
        self._tournament = tournament
        self.stacks: Stacks = {}
        for table in tournament.tables:
            live = (progress or {}).get(table.code)
            known = table.result or (live.stacks if live else {})
            self.stacks |= {entry: known.get(entry, ()) for entry in table.entries}
        self.by_table = [self._order_at(table) for table in tournament.current_tables]

    def stack_tenths(self, entry: int) -> int:
        stacks = self.stacks.get(entry)
        return stacks[-1] if stacks else tenths(self._tournament.rules.starting_stack)

    def finals(self) -> list[list[int]]:
        """The finals' tables, if the heats ended now: by place at the heat, then stack, then entry."""
        ranked = sorted(
            (place, -self.stack_tenths(entry), entry)
            for order in self.by_table
            for place, entry in enumerate(order)
        )
        return cut_into_tables([entry for *_, entry in ranked])

    def places(self) -> dict[int, int]:
        """By entry, if the finals ended now. Whoever was removed first is last."""
        order = [*(entry for table in self.by_table for entry in table), *reversed(self._tournament.removed)]
        return {entry: place for place, entry in enumerate(order, 1)}

    def stack_to_beat_tenths(self, entry: int) -> int | None:
        """What the entrant needs to pass for the first final, in a heat, or for the lead, in a final."""
        own = next(order for order in self.by_table if entry in order)
        rivals = [self.stack_tenths(other) for other in own if other != entry]
        if self._tournament.phase != "heats":
            return rivals[0] if rivals else None

        # The first final takes the first `sure` of each heat, and the `spare` best of those placed next.
        sure, spare = self._seats_in_first_final()
        if len(rivals) < sure:
            return None
        next_placed = sorted(
            (
                self.stack_tenths(order[sure])
                for order in self.by_table
                if order is not own and len(order) > sure
            ),
            reverse=True,
        )
        ways_in = rivals[sure - 1 : sure] if sure else []
        if spare:
            ways_in.append(max([*rivals[sure : sure + 1], *next_placed[spare - 1 : spare]], default=0))
        return min(ways_in)

    def _seats_in_first_final(self) -> tuple[int, int]:
        sizes = [len(order) for order in self.by_table]
        sure, spare = 0, table_sizes(sum(sizes))[0]
        while 0 < (placed_next := sum(size > sure for size in sizes)) <= spare:
            sure, spare = sure + 1, spare - placed_next
        return sure, spare

    def _order_at(self, table: StageTable) -> list[int]:
        """More rounds played, then the larger stack after each round, last first, then earlier entry."""
        entries = [entry for entry in table.entries if entry not in self._tournament.removed]
        return sorted(
            entries,
            key=lambda entry: (len(self.stacks[entry]), self.stacks[entry][::-1], -entry),
            reverse=True,
        )
