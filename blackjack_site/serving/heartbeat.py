"""A worker writes to a pipe from its event loop, so that the launcher can tell when that has stopped."""

import asyncio
import contextlib
import os

VARIABLE = "BLACKJACK_HEARTBEAT_FD"
EVERY_SECONDS = 0.5


def start() -> None:
    """Does nothing unless the launcher started this process."""
    if descriptor := os.environ.pop(VARIABLE, ""):
        _beat(int(descriptor))


def _beat(descriptor: int) -> None:
    with contextlib.suppress(OSError):  # The launcher has stopped reading.
        os.write(descriptor, b".")
    asyncio.get_running_loop().call_later(EVERY_SECONDS, _beat, descriptor)
