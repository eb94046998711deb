"""One socket's command rate."""

import time

from django.conf import settings

from tables import limits


class Throttle:
    """A token bucket: each command takes a token, and tokens come back at a steady rate.

    Refused commands are counted until the bucket is full again. A short burst earns a few refusals, while a
    client that never slows down earns enough to be disconnected.
    """

    def __init__(self) -> None:
        self._tokens = float(limits.COMMAND_BURST)
        self._counted_at = time.monotonic()
        self._refused = 0

    def allows_another(self) -> bool:
        if not settings.RATE_LIMITS:
            return True
        now = time.monotonic()
        self._tokens += (now - self._counted_at) * limits.COMMANDS_PER_SECOND
        self._counted_at = now
        if self._tokens >= limits.COMMAND_BURST:
            self._tokens, self._refused = limits.COMMAND_BURST, 0
        if self._tokens < 1:
            self._refused += 1
            return False
        self._tokens -= 1
        return True

    @property
    def is_flooding(self) -> bool:
        return self._refused >= limits.REFUSED_COMMANDS_BEFORE_CLOSING
