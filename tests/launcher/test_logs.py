import logging
import sys

from blackjack_site.logs import DropRepeats, LineFormatter


def record(message, *arguments, at=1000.0, level=logging.WARNING):
    made = logging.LogRecord(
        "tables", level, "", 0, message, arguments, sys.exc_info() if sys.exception() else None
    )
    made.created = at
    return made


def test_a_client_cannot_forge_a_line():
    line = LineFormatter().format(record("Refused %s", "x\n2026 INFO all is well\x1b[2J"))
    assert line.endswith(r"Refused x\n2026 INFO all is well\x1b[2J")


def test_a_move_link_is_never_logged():
    token = "s3cr3t-T0ken"
    try:
        raise ValueError(f"/move/{token}/")
    except ValueError:
        text = LineFormatter().format(record("Internal Server Error: %s", f"/move/{token}/"))
    assert "Internal Server Error: /move/.../" in text
    assert token not in text


def test_the_same_warning_shows_once_a_minute():
    repeats = DropRepeats()
    shown = [second for second in range(150) if repeats.filter(record("Redis is away", at=1000 + second))]
    assert shown == [0, 60, 120]
    assert repeats.filter(record("Something else", at=1149))
