"""What a commit publishes. The frame is encoded once, and every process sends that same text."""

from typing import NamedTuple

from msgspec import json

from tables.engine import view
from tables.engine.transitions import Transition


class PublishedFrame(NamedTuple):
    version: int
    greeting: bytes  # the table's own fields in `hello`, which is sent again when they change
    text: str


def pack(transition: Transition, now_ms: int) -> bytes:
    table = transition.table
    greeting = json.encode({"rules": view.rules(table.rules), "practice": table.setup.practice})
    frame = json.encode(view.table_frame(table, transition.events, now_ms))
    return b"%d\n%b\n%b" % (table.version, greeting, frame)


def unpack(message: bytes) -> PublishedFrame:
    version, greeting, frame = message.split(b"\n", 2)
    return PublishedFrame(int(version), greeting, frame.decode())
