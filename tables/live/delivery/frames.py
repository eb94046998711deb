"""What a commit publishes. The frame is encoded once, and every process passes it on as it is."""

from typing import NamedTuple

from msgspec import json

from tables.engine import view
from tables.engine.transitions import Transition


class Broadcast(NamedTuple):
    version: int
    terms: bytes  # the table's part of `hello`, which is sent again when it changes
    frame: str


def pack(transition: Transition, now_ms: int) -> bytes:
    table = transition.table
    terms = json.encode({"rules": view.rules(table.rules), "practice": table.setup.practice})
    frame = json.encode(view.table_frame(table, transition.events, now_ms))
    return b"%d\n%b\n%b" % (table.version, terms, frame)


def unpack(message: bytes) -> Broadcast:
    version, terms, frame = message.split(b"\n", 2)
    return Broadcast(int(version), terms, frame.decode())
