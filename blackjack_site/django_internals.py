"""The undocumented parts of Django that the launcher and the backups need.

Django has no documented way to ask these questions. pyproject.toml allows only one release series of it, and
tests/launcher/test_library_internals.py fails by name if one of these parts has changed.
"""

import os
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

Migration = tuple[str, str]  # The app's label and the migration's name.


def known_migrations() -> set[Migration]:
    """The migrations that this release has files for."""
    return set(MigrationLoader(None).disk_migrations)


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def quoted_table_names() -> list[str]:
    """Every table in the database, ready to put into SQL."""
    return [connection.ops.quote_name(name) for name in connection.introspection.table_names()]


def connection_parameters() -> dict[str, Any]:
    """The arguments that Django gives the database driver when it connects."""
    return connection.get_connection_params()


def driver_connection() -> Any:
    """The database driver's own connection object, opened if necessary."""
    connection.ensure_connection()
    return connection.connection


def is_reloaded_process() -> bool:
    """True in the child process that `runserver` starts again whenever the code changes."""
    return bool(os.environ.get(DJANGO_AUTORELOAD_ENV))
