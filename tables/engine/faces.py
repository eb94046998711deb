"""A player's face: a colour and an emblem, written as in "mint cat". partials/emblems.html draws them."""

import zlib
from collections.abc import Collection

COLOURS = ("gold", "blue", "coral", "mint", "violet", "white", "pink", "lime")
EMBLEMS = (
    "star",
    "moon",
    "bolt",
    "crown",
    "flame",
    "leaf",
    "cat",
    "fish",
    "flower",
    "mountain",
    "ghost",
    "gem",
)
BOT_EMBLEM = "robot"
PATTERN = rf"\A({'|'.join(COLOURS)}) ({'|'.join(EMBLEMS)})\Z"


def default_face(player: str, name: str, *, bot: bool = False) -> str:
    """It depends only on who the player is, so it is the same at every table."""
    number, colour = divmod(zlib.crc32(f"{player} {name}".encode()), len(COLOURS))
    return f"{COLOURS[colour]} {BOT_EMBLEM if bot else EMBLEMS[number % len(EMBLEMS)]}"


def in_unused_colour(face: str, others: Collection[str]) -> str:
    """The same emblem, in the next colour that none of `others` has. It keeps its own if that is free."""
    colour, emblem = face.split()
    used, start = {other.split()[0] for other in others}, COLOURS.index(colour)
    free = (each for each in COLOURS[start:] + COLOURS[:start] if each not in used)
    return f"{next(free, colour)} {emblem}"
