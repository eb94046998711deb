"""What a commit publishes. The frame is encoded once, and every process sends that same text."""

from typing import NamedTuple

from msgspec import json

from tables.engine import view
from tables.engine.transitions import Transition


class PublishedFrame(NamedTuple):
    version: int
    greeting: bytes  # the table's own fields in `hello`, which is sent again when they change
    text: str
    private: dict[str, str]  # by player, a message that goes before the frame to that player alone
    changes: str | None = None  # from the previous version's frame, if some socket here wants them


def pack(transition: Transition, now_ms: int) -> bytes:
    table = transition.table
    greeting = json.encode({"rules": view.rules(table.rules), "practice": table.setup.practice})
    frame = json.encode(view.table_frame(table, transition.events, now_ms))
    message = b"%d\n%b\n%b" % (table.version, greeting, frame)
    if sealed_bets := view.sealed_bets(table):
        return b"%b\n%b" % (message, json.encode(sealed_bets))
    return message


def unpack(message: bytes) -> PublishedFrame:
    version, greeting, frame, *rest = message.split(b"\n")
    private = (
        {player: json.encode(each).decode() for player, each in json.decode(rest[0]).items()} if rest else {}
    )
    return PublishedFrame(int(version), greeting, frame.decode(), private)
