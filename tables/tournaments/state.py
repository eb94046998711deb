"""A tournament. These structs are stored: add fields only with defaults."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tables.engine.rules import Rules
from tables.engine.state import FORMAT, Contest, Person

Phase = Literal["gathering", "heats", "finals", "finished", "cancelled"]
UNFINISHED = ("gathering", "heats", "finals")
Stage = Literal["heats", "finals"]
# By entry: an entrant's stack in tenths after each round that they played at one table.
Stacks = dict[int, tuple[int, ...]]


class Entrant(Struct, kw_only=True):
    entry: int  # rises in the order of entry
    player: str  # empty once the player has been deleted
    name: str
    face: str
    bot: bool = False
    place: int | None = None


class StageTable(Struct, kw_only=True):
    code: str
    stage: Stage
    number: int  # from 1 in each stage
    entries: list[int]  # by seat
    result: Stacks | None = None  # once the database has the table's last round


class Progress(NamedTuple):
    """How far one table has got."""

    stacks: Stacks
    finished_ms: int | None

    @classmethod
    def of(cls, contest: Contest) -> "Progress":
        return cls({each.entry: each.stacks_tenths for each in contest.lineup}, contest.finished_ms)


class Tournament(Struct, kw_only=True):
    format: int = FORMAT
    code: str
    version: int = 1
    changed_ms: int
    name: str
    rules: Rules
    rounds: int  # in each stage
    owner: str | None
    host: str | None  # the owner, or an entrant who stands in while the owner is gone
    phase: Phase = "gathering"
    paused_by: Literal["host", "operator"] | None = None
    resume_ms: int | None = None  # when the host's pause ends, once an entrant has called the clock
    cancelled_by: Literal["host", "operator", "expiry"] | None = None
    entrants: list[Entrant] = []
    last_entry: int = 0
    removed: list[int] = []  # entries, in the order in which they were removed after the start
    guests: list[Person] = []  # watchers who have given a name
    muted: list[str] = []
    barred: list[Person] = []
    tables: list[StageTable] = []
    break_ends_ms: int | None = None
    rematch: str | None = None  # its code
    playing_again: bool = False  # the host has gone to the rematch, and asked everyone to follow

    @property
    def is_running(self) -> bool:
        return self.phase in ("heats", "finals")

    @property
    def is_over(self) -> bool:
        return self.phase not in UNFINISHED

    @property
    def remaining(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.entry not in self.removed]

    @property
    def current_tables(self) -> list[StageTable]:
        """Those of the latest stage."""
        return [table for table in self.tables if table.stage == self.tables[-1].stage]

    @property
    def silenced(self) -> list[str]:
        return [*self.muted, *(person.player for person in self.barred)]

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player and entrant.player == player), None)

    def name_of(self, player: str | None) -> str | None:
        people: list[Entrant | Person] = [*self.entrants, *self.guests]
        return next((person.name for person in people if person.player == player), None)
