from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError

from blackjack_site.backups import archive
from blackjack_site.errors import SetupError, first_line


class Command(BaseCommand):
    help = (
        "Saves the database and the secret key in one file, and prints its path. Games may go on meanwhile."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, help="a new file, or a folder; default backups/ in the data folder"
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if path is None:
            path = settings.DATA_DIR / "backups"
            path.mkdir(exist_ok=True)
        if path.is_dir():
            path /= f"blackjack-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        try:
            archive.write(path)
        except OSError as error:
            raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
        except DatabaseError as error:
            raise SetupError(f"Cannot read the database: {first_line(error)}") from None
        self.stdout.write(str(path))
