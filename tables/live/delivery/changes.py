"""What one frame changes of the one before, for sockets that ask for no more. See docs/protocol.md."""

from itertools import compress, repeat
from operator import ne

from tables.engine.change import Json

_ALWAYS_SENT = ("version", "now", "events")


def between(before: Json, after: Json) -> Json:
    changed = {"type": "changes"} | _changed(before, after, _ALWAYS_SENT)
    if "seats" in changed and (seats := _seat_changes(before["seats"], after["seats"])) is not None:
        del changed["seats"]
        changed["seat_changes"] = seats
    return changed


def _seat_changes(before: list[Json], after: list[Json]) -> list[Json] | None:
    """None if the seats must be sent whole, because one has come or gone or has lost a field."""
    if len(before) != len(after):
        return None
    pairs = [(old, new) for old, new in zip(before, after, strict=True) if old is not new and old != new]
    if any(old["seat"] != new["seat"] or not old.keys() <= new.keys() for old, new in pairs):
        return None
    return [_changed(old, new, ("seat",)) for old, new in pairs]


def _changed(before: Json, after: Json, always: tuple[str, ...]) -> Json:
    # Some 70 fields are compared for every frame, and these functions do that faster than a loop would.
    differing = compress(after, map(ne, after.values(), map(before.get, after, repeat(...))))
    return {name: after[name] for name in (*always, *differing)}
