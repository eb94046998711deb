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
            "path",
            nargs="?",
            help="a new file, or a folder (a new one ends in /); default backups/ in the data folder",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        typed = str(options["path"] or f"{settings.DATA_DIR}/backups/")
        path = Path(typed)
        try:
            if typed.endswith("/") or path.is_dir():
                path.mkdir(parents=True, exist_ok=True)
                path /= f"blackjack-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
            archive.write(path)
        except OSError as error:
            raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
        except DatabaseError as error:
            raise SetupError(f"Cannot read the database: {first_line(error)}") from None
        self.stdout.write(str(path))
