"""The allow-list of what leaves the server. docs/protocol.md describes each field."""

from tables.engine.view.events import event
from tables.engine.view.frames import Arguments, PartBuilder, sealed_bets, table_frame
from tables.engine.view.parts import rules
from tables.engine.view.results import recorded_round, result, retired_shoe

__all__ = [
    "Arguments",
    "PartBuilder",
    "event",
    "recorded_round",
    "result",
    "retired_shoe",
    "rules",
    "sealed_bets",
    "table_frame",
]
