"""How reaching a table can fail."""

from django.db import InterfaceError, OperationalError
from redis.exceptions import RedisError

from tables.engine.refusal import Refusal, gettext_noop

DATABASE_OUTAGES = (OperationalError, InterfaceError)
# OSError includes TimeoutError.
OUTAGES = (RedisError, OSError, *DATABASE_OUTAGES)


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", gettext_noop("The table can't be reached right now. Try again."))


class RateLimited(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "rate_limited", gettext_noop("That's too many at once. Wait a little and try again.")
        )


class NoSuchTable(Refusal):
    reason = gettext_noop("There is no such table.")

    def __init__(self) -> None:
        super().__init__("not_allowed", self.reason)


class NoSuchTournament(NoSuchTable):
    reason = gettext_noop("There is no such tournament.")


def describe(error: BaseException) -> str:
    """For the log. `repr` leaves out what Redis said, and `str` of a timeout is empty."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")
