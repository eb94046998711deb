"""Makes the database ready to serve from."""

import contextlib
import secrets
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import DatabaseError, connection

from blackjack_site import django_internals, locks
from blackjack_site.errors import SetupError, first_line

ADMIN_NAME = "admin"
# Not 1.0.0's number, whose lock may have been left behind on a connection that a pooler keeps open.
_ADVISORY_LOCK = int.from_bytes(b"bj:start")


def describe() -> str:
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite, {config['NAME']}"
    return f"PostgreSQL, {config['NAME']} on {config['HOST'] or 'this machine'}"


def prepare() -> str | None:
    """Migrates. If there is no admin account, makes one and returns its password."""
    try:
        with _one_server_at_a_time():
            _migrate()
            return _create_first_admin()
    except DatabaseError as error:
        raise SetupError(f"Cannot use the database ({describe()}): {first_line(error)}") from None


@contextlib.contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    with locks.exclusive(settings.DATA_DIR / "migrate.lock"), contextlib.closing(connection):
        if connection.vendor != "postgresql":
            yield
            return
        # The lock belongs to a transaction on a second connection. One that belonged to a session would
        # outlive us behind a pooler such as PgBouncer, which keeps the server's connection open.
        with contextlib.closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            if not cursor.fetchone()[0]:
                print("Waiting for another server to finish preparing the database.", flush=True)
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            yield


def _migrate() -> None:
    unknown = django_internals.applied_migrations() - django_internals.known_migrations()
    if any(app == "tables" for app, _ in unknown):
        raise SetupError("This database is from a newer release. Upgrade, or restore an older backup.")
    call_command("migrate", interactive=False, verbosity=0)


def _create_first_admin() -> str | None:
    users = get_user_model().objects
    if users.exists():
        return None
    password = secrets.token_urlsafe(15)
    users.create_superuser(ADMIN_NAME, email=None, password=password)
    return password
