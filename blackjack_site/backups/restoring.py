"""Takes the site back to a backup.

Redis holds play that is newer than any backup. Left there, its tables would go on from stacks that the
restored ledger cannot explain. So it is cleared, and each table is rebuilt from the restored database.
"""

import contextlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from blackjack_site import django_internals, folders, locks
from blackjack_site.backups import databases
from blackjack_site.backups.archive import Backup
from blackjack_site.errors import SetupError
from blackjack_site.launcher import redis_server
from tables.live.redis_access import keys
from tables.models import Round, Table

STILL_RUNNING = "The site is running. Stop every server first."


def check_fits(backup: Backup) -> None:
    if backup.manifest.database != connection.vendor:
        raise SetupError(
            f"The backup is of {backup.manifest.database}, but this site uses {connection.vendor}."
        )
    known = django_internals.known_migrations()
    if any(migration not in known for migration in backup.manifest.migrations):
        raise SetupError("The backup is from a newer release. Upgrade first.")


@contextlib.contextmanager
def site_stopped() -> Iterator[None]:
    with locks.claim(settings.DATA_DIR / folders.SERVING_LOCK, STILL_RUNNING):
        unreachable = redis_server.why_unreachable()
        if settings.REDIS_IS_EXTERNAL and unreachable:
            raise SetupError(f"Cannot reach Redis (REDIS_URL), which must be cleared: {unreachable}")
        if not unreachable and (not settings.REDIS_IS_EXTERNAL or _has_workers()):
            raise SetupError(STILL_RUNNING)
        yield


def restore(backup: Backup) -> Path:
    """Returns the folder that keeps what was replaced."""
    os.umask(0o077)
    prefix = f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    kept = Path(tempfile.mkdtemp(prefix=prefix, dir=settings.DATA_DIR))
    databases.replace(backup.database, kept)
    if settings.REDIS_IS_EXTERNAL:
        _clear_external_redis()
    for name in ("redis", folders.SECRET_KEY_FILE):
        if (settings.DATA_DIR / name).exists():
            shutil.move(settings.DATA_DIR / name, kept)
    (settings.DATA_DIR / folders.SECRET_KEY_FILE).write_text(backup.secret_key)
    _mark_tables_restored()
    return kept


@transaction.atomic
def _mark_tables_restored() -> None:
    """So that players are not told of a fault. The backup may be old, so only the first columns are used."""
    for pk in list(Table.objects.filter(closed=False).values_list("pk", flat=True)):
        row = Table.objects.filter(pk=pk)
        checkpoint = json.loads(row.values_list("checkpoint_json", flat=True).get())
        if shoe := checkpoint.get("live_shoe"):
            was_dealt = Round.objects.filter(table=pk, commitment=shoe["commitment"]).exists()
            checkpoint["restored"] = "shoe_dealt" if was_dealt else "shoe_undealt"
            row.update(checkpoint_json=json.dumps(checkpoint))


def _has_workers() -> bool:
    """On any machine: every worker keeps a subscription open."""
    with redis_server.connect() as client:
        return bool(client.pubsub_channels(f"{keys.PREFIX}*"))


def _clear_external_redis() -> None:
    with redis_server.connect() as client:
        for key in client.scan_iter(f"{keys.PREFIX}*", count=1000):
            client.delete(key)
