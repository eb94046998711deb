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
ALL = tuple(f"{colour} {emblem}" for emblem in EMBLEMS for colour in COLOURS)
PATTERN = rf"\A({'|'.join(COLOURS)}) ({'|'.join(EMBLEMS)})\Z"


def default_face(player: str, name: str, *, bot: bool = False) -> str:
    """It depends only on who the player is, so it is the same at every table."""
    number, colour = divmod(zlib.crc32(f"{player} {name}".encode()), len(COLOURS))
    return f"{COLOURS[colour]} {BOT_EMBLEM if bot else EMBLEMS[number % len(EMBLEMS)]}"


def unlike(face: str, others: Collection[str]) -> str:
    """`face`, with its colour and its emblem each changed to the next free one if one of `others` has it."""
    colour, emblem = face.split()
    used = {part for other in others for part in other.split()}
    return f"{_next_free(colour, COLOURS, used)} {_next_free(emblem, EMBLEMS, used)}"


def _next_free(wanted: str, choices: tuple[str, ...], used: set[str]) -> str:
    if wanted not in choices:  # All bots have the same emblem.
        return wanted
    start = choices.index(wanted)
    return next((each for each in choices[start:] + choices[:start] if each not in used), wanted)
