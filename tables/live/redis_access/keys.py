"""Every name used in Redis. They are part of the stored format."""

PREFIX = "blackjack:"

DEADLINES = f"{PREFIX}deadlines"  # sorted set: table code by when it is next due
RECORDS = f"{PREFIX}records"  # stream: waiting for the database
QUEUED = f"{PREFIX}queued"  # hash: table code to its number of waiting records
RECORDER = f"{PREFIX}recorder"  # string: the worker that is writing a batch
WORKERS = f"{PREFIX}workers"  # sorted set: worker by when its lease ends; also a channel they all listen on
UPTIME = f"{PREFIX}uptime"  # hash: the timers' last poll, the workers then alive, and the last outage's end
COUNTERS = f"{PREFIX}counters"  # hash: totals for the metrics
PROBE = f"{PREFIX}probe"  # string and channel: written to see whether Redis can be used


def table(code: str) -> str:
    """Hash of `version` and `state`; also the channel that the table's frames are published on."""
    return f"{PREFIX}table:{code}"


def tournament(code: str) -> str:
    """Hash of `version` and `state`: a copy of the database's, for when that is down."""
    return f"{PREFIX}tournament:{code}"


def tournament_presence(code: str) -> str:
    """Sorted set: player by when they last had a socket open."""
    return f"{PREFIX}tournament:{code}:presence"


def tournament_visit(code: str, period: int) -> str:
    """Exists once a worker has begun to look after the tournament in this period of time."""
    return f"{PREFIX}tournament:{code}:visit:{period}"


def chat(code: str) -> str:
    """Of a table, or of a tournament and all its tables."""
    return f"{PREFIX}chat:{code}"


def hints(code: str) -> str:
    """Hash: seat to the last prompt that it was given a hint for."""
    return f"{PREFIX}hints:{code}"


def device(device_id: str) -> str:
    """Which player a browser is: a copy of the database's answer, for when that is down."""
    return f"{PREFIX}device:{device_id}"


def worker_tables(worker: str) -> str:
    return f"{PREFIX}worker:{worker}"


def seat_transfer(token_digest: str) -> str:
    return f"{PREFIX}move:{token_digest}"


def seat_transfer_claim(token_digest: str) -> str:
    """The player who is using the link."""
    return f"{PREFIX}move:{token_digest}:claimed_by"


def quota(name: str, client: str) -> str:
    return f"{PREFIX}quota:{name}:{client}"


def sent_form(form_id: str) -> str:
    """Marks a form as sent, so that sending it again does nothing more. "tickets" is its stored name."""
    return quota("tickets", form_id)
