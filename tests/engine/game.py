"""A table driven the way a round is told: cards in, decisions, result out."""

import random

import pytest
from msgspec import msgpack

from tables.engine import checkpoints, commands, deadlines, transitions, view
from tables.engine.commands import OPERATOR
from tables.engine.records import Checkpoint
from tables.engine.refusal import Refusal
from tables.engine.rules import PRESETS, with_options
from tables.engine.state import Contest, Contestant, Setup
from tables.tournaments import formats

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


class ContestGame(Game):
    """Everyone starts with 1,000 chips, and bets 100 to 1,000. The last `bots` of the players are bots."""

    def __init__(self, cards="", players=2, bots=0, rounds=3, seed=0, good_places=1, **options):
        self.now = 1_800_000_000_000
        self.random = random.Random(seed)
        self.records = []
        self.frames = []
        lineup = tuple(
            Contestant(
                entry=number + 1, player=f"p{number}", name=NAMES[number], bot=number >= players - bots
            )
            for number in range(players)
        )
        setup = Setup(
            rules=formats.rules_for("house", {"starting_stack": 1000, "max_bet": 1000, **options}),
            rounds_left=rounds,
            contest=Contest(organiser="CUP", rounds=rounds, lineup=lineup, good_places=good_places),
        )
        self.wake(Checkpoint(setup=setup, practice_cards=cards.split()))

    def sync(self, version, removed=(), paused_by=None, cancelled=False, **players):
        lineup = self.table.setup.contest.lineup
        staying = {
            each.entry: players.get(each.player, each.player) for each in lineup if each.player not in removed
        }
        self.do(commands.SyncContest(version, staying, (), paused_by, cancelled), OPERATOR)

    @property
    def asked(self):
        return [seat["seat"] for seat in self.frame["seats"] if seat["prompt"]]
