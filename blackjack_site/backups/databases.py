"""Copies a whole database out, as of one instant and without stopping writers, and back in."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection
from psycopg.conninfo import make_conninfo

from blackjack_site import django_internals
from blackjack_site.errors import SetupError

_SETTING = re.compile(rb"SET (\w+) = ")


def dump(target: Path) -> None:
    if connection.vendor == "postgresql":
        _run_postgres_tool("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")
        return
    try:
        with closing(sqlite3.connect(target)) as copy:
            django_internals.driver_connection().backup(copy)
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy the database to {target.parent.parent}: {error}.") from None


def replace(source: Path, keep_in: Path) -> None:
    """What was there before goes to `keep_in`."""
    if connection.vendor == "postgresql":
        _replace_postgres(source, keep_in)
    else:
        _replace_sqlite(source, keep_in)


def _replace_postgres(source: Path, keep_in: Path) -> None:
    dump(keep_in / "database.sql")
    source = _without_unknown_settings(source)
    tables = ", ".join(django_internals.quoted_table_names())
    connection.close()
    drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
    all_or_nothing = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _run_postgres_tool("psql", *all_or_nothing, *drop, f"--file={source}")


def _without_unknown_settings(source: Path) -> Path:
    """A newer pg_dump begins with settings that an older server refuses, such as `transaction_timeout`."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    target = source.with_suffix(".sql")
    with source.open("rb") as lines, target.open("wb") as kept:
        for line in lines:
            if not ((setting := _SETTING.match(line)) and setting[1] not in known):
                kept.write(line)
            if line.startswith(b"COPY "):  # What follows is users' text.
                shutil.copyfileobj(lines, kept)
    return target


def _replace_sqlite(source: Path, keep_in: Path) -> None:
    """Moves files and opens none, because a damaged database is the usual reason to restore."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    draft = Path(f"{database}.restoring")
    shutil.copyfile(source, draft)
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    for path in (database, Path(f"{database}-wal"), Path(f"{database}-shm")):
        if path.exists():
            shutil.move(path, keep_in)
    draft.rename(database)


def _run_postgres_tool(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise SetupError(f"{program} is needed: `apt install postgresql-client` or `brew install libpq`.")
    parameters = django_internals.connection_parameters()
    # Other users can read a command line, but not an environment.
    env = {**os.environ, "PGPASSWORD": parameters.pop("password")} if "password" in parameters else None
    plain = {name: value for name, value in parameters.items() if isinstance(value, str | int)}
    command = [program, "--no-password", f"--dbname={make_conninfo('', **plain)}", *arguments]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SetupError(f"{program} failed: {' '.join(result.stderr.split())}")
