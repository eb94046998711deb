"""Keeps the log short, safe to share and useful."""

import logging
import re
import time

from redis.exceptions import RedisError

_MOVE_TOKEN = re.compile(r"(?<=/move/)[^/\s]+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class LineFormatter(logging.Formatter):
    """One line a record, whatever text a client sent, and with no link that would hand over a seat."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}[{process}] {message}", "%Y-%m-%dT%H:%M:%SZ", "{")
        self.converter = time.gmtime

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return _CONTROL_CHARACTER.sub(lambda match: ascii(match[0])[1:-1], super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return _MOVE_TOKEN.sub("...", super().format(record))


class NameTheSetting(logging.Filter):
    """Rewords libraries' complaints for an operator, who sets variables and never edits Django's settings."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if record.name == "django.security.DisallowedHost":
            complaint = record.getMessage().partition(" You may need")[0]
            advice = "If that is this site, set BLACKJACK_PUBLIC_URL or add it to BLACKJACK_ALLOWED_HOSTS."
            _reword(record, f"{complaint} {advice}")
        elif record.name == "django.security.csrf" and "trusted origins" in record.getMessage():
            _reword(record, f"{record.getMessage()} If that is this site, set BLACKJACK_PUBLIC_URL to it.")
        elif record.name.startswith("channels_redis") and isinstance(error, RedisError | OSError):
            _reword(record, "Chat and the lobby are waiting for Redis.")
        return True


def _reword(record: logging.LogRecord, message: str) -> None:
    record.msg, record.args, record.exc_info = message, None, None
    record.levelno, record.levelname = logging.WARNING, "WARNING"


class DropRepeats(logging.Filter):
    """Lets the same warning through once a minute, so that an outage or a stubborn client fills no disk."""

    WINDOW_SECONDS = 60
    MAX_REMEMBERED = 1000

    def __init__(self) -> None:
        super().__init__()
        self._shown_at: dict[int, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        key = hash((record.name, record.getMessage(), record.exc_info and record.exc_info[0]))
        if 0 <= record.created - self._shown_at.get(key, 0) < self.WINDOW_SECONDS:
            return False
        if len(self._shown_at) >= self.MAX_REMEMBERED:
            self._shown_at.clear()
        self._shown_at[key] = record.created
        return True
