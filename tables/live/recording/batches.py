"""Writes each queued record exactly once, and sets aside any that cannot be written."""

import logging
from collections.abc import Callable, Sequence

from django.db import transaction
from msgspec import msgpack

from tables.engine.records import Record
from tables.engine.state import FORMAT
from tables.live.errors import OUTAGES, describe
from tables.live.recording import rows
from tables.live.redis_access.inspection import EncodedRecord
from tables.models import LedgerEntry, SetAsideRecord, Table

logger = logging.getLogger(__name__)


def write(entries: Sequence[EncodedRecord], still_queued: Callable[[], bool]) -> bool:
    """True if the lobby has changed. If the batch fails, its records are tried singly to find the bad one.

    An outage is raised instead, because the records are then sound and must stay queued.
    """
    try:
        return _write_together(entries, still_queued)
    except OUTAGES:
        raise
    except Exception as error:
        if len(entries) > 1:
            changes = [write([entry], still_queued) for entry in entries]
            return any(changes)
        _set_aside(entries[0], error)
        return False


def retry(set_aside: SetAsideRecord) -> bool:
    """Write a record that was set aside and remove it, or note why that still fails."""
    try:
        record = _decode(bytes(set_aside.payload))
        with transaction.atomic():
            table = Table.objects.select_for_update().get(code=record.code)
            version = record.checkpoint.version
            if not LedgerEntry.objects.filter(table=table, version=version).exists():
                rows.write([(table, record)], late=version <= table.recorded_version)
            SetAsideRecord.objects.filter(pk=set_aside.pk).delete()
    except Exception as error:
        set_aside.error = repr(error)
        set_aside.save(update_fields=["error"])
        return False
    return True


@transaction.atomic
def _write_together(entries: Sequence[EncodedRecord], still_queued: Callable[[], bool]) -> bool:
    records = [_decode(entry.payload) for entry in entries]
    locked = Table.objects.select_for_update().filter(code__in={record.code for record in records})
    tables = {table.code: table for table in locked.order_by("pk")}
    # If Redis has lost these records since we read them, their tables may already have been rebuilt from
    # older checkpoints. Writing the records now would contradict those tables.
    if not still_queued():
        return False
    lobby_before = _lobby_summaries(tables)
    rows.write(
        [
            (table, record)
            for record in records
            if (table := tables.get(record.code)) and record.checkpoint.version > table.recorded_version
        ]
    )
    return _lobby_summaries(tables) != lobby_before


def _lobby_summaries(tables: dict[str, Table]) -> list[object]:
    return [table.summary() for table in tables.values() if table.listed and not table.closed]


def _decode(payload: bytes) -> Record:
    record = msgpack.decode(payload, type=Record)
    if record.format > FORMAT:
        raise ValueError(f"format {record.format} is from a newer release")
    return record


def _set_aside(entry: EncodedRecord, error: Exception) -> None:
    details = {"table_code": entry.code, "payload": entry.payload, "error": repr(error)}
    SetAsideRecord.objects.get_or_create(entry_id=entry.id, defaults=details)
    logger.error(
        "table=%s has a record that could not be written and was set aside: %s", entry.code, describe(error)
    )
