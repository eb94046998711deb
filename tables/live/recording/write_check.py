"""Whether results could be written now. SQLite still answers reads while a frozen process has its lock."""

import logging
import sqlite3
from contextlib import closing

from django.db import connection

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 2


def can_write() -> bool:
    if connection.vendor != "sqlite":
        return True
    name = connection.settings_dict["NAME"]
    try:
        # A connection of its own, because the site's wait far longer for the lock.
        with closing(sqlite3.connect(name, timeout=PATIENCE_SECONDS, uri=True)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        logger.warning("Nothing can be written to %s: %s", name, error)
        return False
    return True
