"""A tournament driven by its rules alone. Tables are not played: a test says how each one ended."""

from itertools import count

import pytest
from msgspec import msgpack

from tables.engine.commands import OPERATOR, Start
from tables.engine.refusal import Refusal
from tables.tournaments import commands, formats, transitions, view
from tables.tournaments.state import Progress

HOST = "p1"


class Cup:
    """Player `p<n>` is entry n, and `p1` hosts."""

    def __init__(self, entrants=0, seed=0):
        self.now = 1_800_000_000_000
        self._codes = (f"{seed}-{number}" for number in count())
        rules = formats.rules_for("house", {})
        self.state = formats.new_tournament("CUP", self.now, host=HOST, name="", rules=rules, rounds=3)
        for entry in range(1, entrants + 1):
            self.do(commands.Enter(f"name {entry}"), f"p{entry}")

    def do(self, command, player=HOST):
        before, stored = self.state, msgpack.encode(self.state)
        try:
            self.state = transitions.apply(before, command, player, self.now, lambda: next(self._codes))
        finally:
            assert msgpack.encode(before) == stored, "a command never alters the tournament it is given"
        return self

    def refusal(self, command, player=HOST):
        with pytest.raises(Refusal) as raised:
            self.do(command, player)
        return raised.value.error

    def start(self):
        return self.do(Start())

    def wait(self, seconds):
        self.now += seconds * 1000
        return self.do(commands.Advance({}), OPERATOR)

    def finish(self, stacks_of, tables=None):
        """`stacks_of(entry)` gives the chips after each round."""
        results = {
            table.code: self._stacks(table, stacks_of) for table in tables or self.state.current_tables
        }
        return self.do(commands.Advance(results), OPERATOR)

    def shown(self, stacks_of=None, finished_ms=None):
        progress = {
            table.code: Progress(self._stacks(table, stacks_of), finished_ms)
            for table in self.state.current_tables
            if stacks_of
        }
        return view.describe(self.state, progress, (), self.now)

    @property
    def lineups(self):
        return [table.entries for table in self.state.current_tables]

    @property
    def places(self):
        return [entrant.place for entrant in self.state.entrants]

    def _stacks(self, table, stacks_of):
        return {entry: tuple(10 * chips for chips in stacks_of(entry)) for entry in table.entries}
