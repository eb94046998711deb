"""The admin's way to change a table. Call it outside any database transaction, as `gateway` requires."""

import logging
import time
from contextlib import suppress

import msgspec
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest

from tables.admin.snapshots import WARNINGS
from tables.engine.commands import OPERATOR, Command
from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.models import Table, Tournament
from tables.protocol import explain

logger = logging.getLogger(__name__)

RECORDING_SECONDS = 3
POLL_SECONDS = 0.05


def submit(table: Table, command: Command) -> None:
    """Act as the operator, then wait for the database so that the next page shows it. Raises `Refusal`."""
    try:
        transition = gateway.submit(table.code, command, OPERATOR)
    except msgspec.DecodeError as error:
        raise Refusal("not_allowed", WARNINGS["damaged"]) from error
    if transition.record is None:
        return
    behind = Table.objects.filter(pk=table.pk, recorded_version__lt=transition.table.version)
    give_up_at = time.monotonic() + RECORDING_SECONDS
    with suppress(Unavailable):
        while time.monotonic() < give_up_at:
            gateway.record_batch()
            if not behind.exists():
                return
            time.sleep(POLL_SECONDS)


def log(request: HttpRequest, row: Model, code: str, message: str, flag: int = CHANGE) -> None:
    """Note an operator's action in the admin's history and in the server's log."""
    assert request.user.pk
    LogEntry.objects.log_actions(request.user.pk, [row], flag, message)
    subject = "tournament" if isinstance(row, Tournament) else "table"
    logger.info("%s=%s operator=%s %s", subject, code, request.user.get_username(), message)


def why_not(refusal: Refusal) -> str:
    if isinstance(refusal, Unavailable):
        return "Redis or the database did not answer. Check whether this took effect before you try again."
    return explain(refusal)
