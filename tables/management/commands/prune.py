import time
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connections

from tables.engine.refusal import Refusal
from tables.operations import pruning

DAY_SECONDS = 24 * 3600


class Command(BaseCommand):
    help = "Deletes the tables and tournaments, with their history, that nobody has played at for a time."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=settings.KEEP_DAYS, help="default BLACKJACK_KEEP_DAYS"
        )
        parser.add_argument("--clubs-too", action="store_true", help="also clubs' evenings, and their points")
        parser.add_argument(
            "--noinput", "--no-input", action="store_false", dest="ask", help="do not ask first"
        )
        parser.add_argument("--daily", action="store_true", help="keep running, and prune once a day")

    def handle(self, *args: Any, days: int | None, clubs_too: bool, ask: bool, daily: bool, **_: Any) -> None:
        if days is None or not 1 <= days <= 99_999:
            raise CommandError("Say how many days to keep, from 1 to 99999: --days or BLACKJACK_KEEP_DAYS.")
        while True:
            try:
                self._prune(days, clubs_too, ask)
            except (Refusal, DatabaseError) as error:
                if not daily:
                    raise CommandError(f"Stopped part of the way. Is the site running? {error}") from None
                self.stderr.write(f"Pruning stopped part of the way, and goes on tomorrow: {error}")
            if not daily:
                return
            connections.close_all()
            time.sleep(DAY_SECONDS)

    def _prune(self, days: int, clubs_too: bool, ask: bool) -> None:
        unused = pruning.find(days, clubs_too=clubs_too)
        what = f"{len(unused.tables)} table(s) and {len(unused.tournaments)} tournament(s)"
        if (
            ask
            and (unused.tables or unused.tournaments)
            and not _confirms(f"This deletes {what}. Type yes: ")
        ):
            raise CommandError("Nothing was deleted.")
        kept = pruning.delete(days, unused)
        self.stdout.write(f"Deleted {what}" + (f", but for {kept} that came into use." if kept else "."))
        self.stdout.flush()


def _confirms(question: str) -> bool:
    try:
        return input(question).strip().lower() == "yes"
    except EOFError:
        return False
