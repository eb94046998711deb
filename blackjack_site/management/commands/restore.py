import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from blackjack_site import environment
from blackjack_site.backups import archive, restoring
from blackjack_site.errors import SetupError


class Command(BaseCommand):
    help = "Takes the site back to a backup. Stop every server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a file made by the backup command")
        parser.add_argument(
            "--noinput", "--no-input", action="store_false", dest="ask", help="do not ask first"
        )

    def handle(self, *args: Any, path: Path, ask: bool, **options: Any) -> None:
        try:
            with restoring.site_stopped(), tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
                backup = archive.unpack(path, Path(scratch))
                restoring.check_fits(backup)
                moment = f"{backup.manifest.created_at:%Y-%m-%d %H:%M} UTC"
                if ask and not _confirms(f"This undoes all play since {moment}. Type yes to go on: "):
                    raise SetupError("Nothing was restored.")
                kept = restoring.restore(backup)
        except OSError as error:
            raise SetupError(f"Cannot restore: {error}") from None
        self.stdout.write(f"Restored to {moment}. What it replaced is in {kept}.")
        if environment.text("BLACKJACK_SECRET_KEY") not in {"", backup.secret_key}:
            self.stderr.write(
                "BLACKJACK_SECRET_KEY is not the backup's key. Unset it, or players lose their seats."
            )


def _confirms(question: str) -> bool:
    try:
        return input(question).strip().lower() == "yes"
    except EOFError:
        return False
