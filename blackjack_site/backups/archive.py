"""The backup file: a zip of `manifest.json`, `database` and `secret-key`."""

import os
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection

from blackjack_site import django_internals
from blackjack_site.backups import databases
from blackjack_site.errors import SetupError, first_line

FORMAT = 1


class Manifest(msgspec.Struct):
    format: int
    created_at: datetime
    database: str
    migrations: list[tuple[str, str]]


@dataclass(frozen=True)
class Backup:
    manifest: Manifest
    database: Path
    secret_key: str


def write(target: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if target.exists():
        raise SetupError(f"{target} already exists.")
    migrations = sorted(django_internals.applied_migrations())
    if not migrations:
        raise SetupError("There is nothing to back up. Are BLACKJACK_DATA_DIR and DATABASE_URL the server's?")
    manifest = Manifest(FORMAT, datetime.now(UTC), connection.vendor, migrations)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        database, draft = Path(scratch) / "database", Path(scratch) / "draft"
        databases.dump(database)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("manifest.json", msgspec.json.encode(manifest))
            archive.writestr("secret-key", settings.SECRET_KEY)
            archive.write(database, "database")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.rename(target)


def unpack(source: Path, folder: Path) -> Backup:
    """Reads every byte against its checksum, so that a damaged file is refused before anything changes."""
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            if manifest.format > FORMAT:
                raise SetupError(f"{source} is from a newer release. Upgrade first.")
            database = Path(archive.extract("database", folder))
            return Backup(manifest, database, archive.read("secret-key").decode())
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, msgspec.MsgspecError) as error:
        raise SetupError(f"{source} is damaged or is not a backup: {first_line(error)}") from None
