"""The admin's way to change a table. Call it outside any database transaction, as `gateway` requires."""

import logging

import msgspec
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest

from tables.admin.snapshots import WARNINGS
from tables.engine.commands import Command
from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.models import Table
from tables.protocol import explain

logger = logging.getLogger(__name__)


def submit(table: Table, command: Command) -> None:
    """Act as the operator, then wait for the database so that the next page shows it. Raises `Refusal`."""
    try:
        gateway.submit_and_record(table.code, command)
    except msgspec.DecodeError as error:
        raise Refusal("not_allowed", WARNINGS["damaged"]) from error


def log(request: HttpRequest, row: Model, code: str, message: str, flag: int = CHANGE) -> None:
    """Note an operator's action in the admin's history and in the server's log."""
    assert request.user.pk
    LogEntry.objects.log_actions(request.user.pk, [row], flag, message)
    subject = row._meta.model_name
    logger.info("%s=%s operator=%s %s", subject, code, request.user.get_username(), message)


def why_not(refusal: Refusal) -> str:
    if isinstance(refusal, Unavailable):
        return "Redis or the database did not answer. Check whether this took effect before you try again."
    return explain(refusal)
