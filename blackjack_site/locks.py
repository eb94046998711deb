"""File locks. The kernel releases them when their holders die, so a crash leaves nothing to clean up."""

import fcntl
import time
from pathlib import Path
from typing import IO

from blackjack_site.errors import SetupError


def exclusive(path: Path) -> IO[bytes]:
    """Waits until the lock is free. Closing the file releases the lock."""
    file = path.open("ab")
    fcntl.flock(file, fcntl.LOCK_EX)
    return file


def claim(path: Path, refusal: str, *, shared: bool = False, wait_seconds: float = 0) -> IO[bytes]:
    file = path.open("ab")
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                file.close()
                raise SetupError(refusal) from None
            time.sleep(0.05)
        else:
            return file
