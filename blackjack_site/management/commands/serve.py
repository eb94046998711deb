from typing import Any

from django.core.management.base import BaseCommand, CommandError

from blackjack_site.launcher import options


class Command(BaseCommand):
    """Lists `serve` in the help. The command line runs it before Django starts."""

    help = options.SUMMARY

    def print_help(self, prog_name: str, subcommand: str) -> None:
        options.parse(["--help"])

    def handle(self, *args: Any, **kwargs: Any) -> None:
        raise CommandError("Run this as `blackjack serve` or `scripts/run`.")
