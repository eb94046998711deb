"""What a commit publishes. The frame is encoded once, and every process sends that same text."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from msgspec import Raw, Struct, json

from tables.engine import view
from tables.engine.change import Json
from tables.engine.events import Event
from tables.engine.state import Setup, Table
from tables.engine.transitions import Transition
from tables.live.delivery import changes


class PublishedFrame(NamedTuple):
    version: int
    greeting: bytes  # the table's own fields in `hello`, which is sent again when they change
    text: str
    changes: str  # from the previous version's frame; empty if the table has just been woken
    private: dict[str, str]  # by player, a message that goes before the frame to that player alone


class _Part(Struct):
    arguments: object
    fields: Json
    encoded: Raw


class Packer:
    """Packs one table's frames, and keeps the parts of the last: most commands change only one seat."""

    def __init__(self) -> None:
        self._parts: dict[Hashable, _Part] = {}
        self._last_table: Table | None = None
        self._last_frame: Json = {}

    def pack(self, before: Table | None, transition: Transition, now_ms: int) -> bytes:
        if before and before is not self._last_table:
            self._encode(before, [], now_ms)
        table, earlier = transition.table, self._last_frame
        frame = self._encode(table, transition.events, now_ms)
        changed = json.encode(changes.between(earlier, self._last_frame)) if before else b""
        sealed_bets = view.sealed_bets(table)
        return b"%d\n%b\n%b\n%b\n%b" % (
            table.version,
            self._part("greeting", _greeting, table.setup),
            frame,
            changed,
            json.encode(sealed_bets) if sealed_bets else b"",
        )

    def _encode(self, table: Table, events: Sequence[Event], now_ms: int) -> bytes:
        frame = view.table_frame(table, events, now_ms, self._part)
        encoded = json.encode(frame)
        # Seats are compared field by field, which their JSON text would not allow.
        frame["seats"] = [self._parts[seat.number].fields for seat in table.seats]
        self._last_table, self._last_frame = table, frame
        return encoded

    def _part(
        self, place: Hashable, build: Callable[[*view.Arguments], Json], *arguments: *view.Arguments
    ) -> Raw:
        part = self._parts.get(place)
        # The engine changes only copies of a table, so the arguments that were kept are as they were.
        if part is None or part.arguments != arguments:
            fields = build(*arguments)
            part = self._parts[place] = _Part(arguments, fields, Raw(json.encode(fields)))
        part.arguments = arguments  # The next ones are likely the same objects, which compare at once.
        return part.encoded


def unpack(message: bytes) -> PublishedFrame:
    version, greeting, frame, changed, sealed_bets = message.split(b"\n")
    by_player = json.decode(sealed_bets) if sealed_bets else {}
    private = {player: json.encode(each).decode() for player, each in by_player.items()}
    return PublishedFrame(int(version), greeting, frame.decode(), changed.decode(), private)


def _greeting(setup: Setup) -> Json:
    return {"rules": view.rules(setup.rules), "practice": setup.practice}
