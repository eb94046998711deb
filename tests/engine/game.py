"""A table driven the way a round is told: cards in, decisions, result out."""

import random

import pytest
from msgspec import msgpack

from tables.engine import checkpoints, commands, deadlines, transitions, view
from tables.engine.commands import OPERATOR
from tables.engine.refusal import Refusal
from tables.engine.rules import PRESETS, with_options

NAMES = ["pobi", "jason", "김철수", "Zoë", "mina", "omar", "lee"]
HOST = "p0"
IDLE_MS = 3_600_000


class Game:
    """Player `p<n>` sits in seat n, and `p0` hosts."""

    def __init__(self, cards="", preset="house", players=1, seed=0, gathering=False, **options):
        self.now = 1_800_000_000_000
        self.random = random.Random(seed)
        self.records = []
        self.frames = []
        rules = with_options(PRESETS[preset], options)
        self.wake(
            checkpoints.first_checkpoint(rules=rules, host=HOST, cards=cards.split(), gathering=gathering)
        )
        self.connect(*(f"p{number}" for number in range(players)))
        for number in range(players):
            self.do(commands.Sit(NAMES[number]), f"p{number}")

    def new_seed(self):
        return self.random.randbytes(32)

    def wake(self, checkpoint):
        self._keep(transitions.wake("CODE", checkpoint, 0, self.now, self.new_seed))

    def do(self, command, player=HOST):
        stored = msgpack.encode(self.table)
        try:
            transition = transitions.apply(self.table, command, player, self.now, self.new_seed)
        finally:
            assert msgpack.encode(self.table) == stored, "a command never alters the table it is given"
        return self._keep(transition)

    def refusal(self, command, player=HOST):
        with pytest.raises(Refusal) as raised:
            self.do(command, player)
        return raised.value.error

    def connect(self, *players):
        self.do(commands.SetSockets("worker", dict.fromkeys(players, 1)), OPERATOR)

    def bet(self, *amounts):
        for number, amount in enumerate(amounts):
            if amount:
                self.do(commands.Bet(number, self.table.round, amount), f"p{number}")
        return self

    def act(self, number, action):
        return commands.Act(number, self.seat(number)["prompt"], action)

    def play(self, actions):
        """Each action is taken by the first seat being asked."""
        for action in actions.split():
            seat = next(seat for seat in self.frame["seats"] if seat["prompt"])
            self.do(self.act(seat["seat"], action), seat["player"])
        return self

    def play_seat(self, number, actions):
        for action in actions.split():
            self.do(self.act(number, action), self.seat(number)["player"])
        return self

    def wait(self, seconds, resumed_ms=0):
        self.now += int(seconds * 1000)
        self.do(commands.Tick(resumed_ms, IDLE_MS), OPERATOR)

    def wait_for_deadline(self):
        self.now = deadlines.next_deadline_ms(self.table, IDLE_MS)
        self.wait(0)

    def seat(self, number=0):
        return next((seat for seat in self.frame["seats"] if seat["seat"] == number), None)

    def events(self, kind):
        return [event for event in self.frame["events"] if event["type"] == kind]

    @property
    def frame(self):
        return self.frames[-1]

    @property
    def result(self):
        return self.frame["result"]

    @property
    def nets(self):
        return [seat["net"] for seat in self.result["seats"]]

    @property
    def stacks(self):
        return [seat["stack"] for seat in self.frame["seats"]]

    @property
    def dealer(self):
        return "{total} {rank}".format(**self.result["dealer"])

    @property
    def hands(self):
        return ["{total} {rank}".format(**hand) for seat in self.result["seats"] for hand in seat["hands"]]

    def _keep(self, transition):
        self.table = transition.table
        self.frames.append(view.table_frame(self.table, transition.events, self.now))
        if transition.record:
            self.records.append(transition.record)
        return transition.reply
