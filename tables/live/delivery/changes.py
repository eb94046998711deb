"""What one frame changes of the one before, for sockets that ask for no more. See docs/protocol.md."""

from msgspec import Raw, json

Fields = dict[str, Raw]

# Values stay as their JSON text, which is far cheaper to compare than to decode.
_fields_of = json.Decoder(Fields).decode
_seats_of = json.Decoder(list[Fields]).decode
_ALWAYS_SENT = ("version", "now", "events")


def between(earlier_frame: str, frame: str) -> str:
    before, after = _fields_of(earlier_frame), _fields_of(frame)
    changed: dict[str, object] = {"type": "changes"}
    changed |= _changed(before, after, _ALWAYS_SENT)
    if "seats" in changed:
        seats = _seat_changes(_seats_of(before["seats"]), _seats_of(after["seats"]))
        if seats is not None:
            del changed["seats"]
            changed["seat_changes"] = seats
    return json.encode(changed).decode()


def _seat_changes(before: list[Fields], after: list[Fields]) -> list[Fields] | None:
    """None if the seats must be sent whole, because one has come or gone or has lost a field."""
    if [seat["seat"] for seat in before] != [seat["seat"] for seat in after]:
        return None
    pairs = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    if any(old.keys() - new.keys() for old, new in pairs):
        return None
    return [_changed(old, new, ("seat",)) for old, new in pairs]


def _changed(before: Fields, after: Fields, always: tuple[str, ...]) -> Fields:
    return {name: value for name, value in after.items() if name in always or before.get(name) != value}
