"""The `simulate` command: compare the coach's computed edge with the result of playing the engine."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from tables.coach.simulation import AGREEING_STANDARD_ERRORS, computed_edge, play_rounds, summarise
from tables.engine.rules import DEFAULT_PRESET, PRESETS, BadRules, with_options

FEWEST_ROUNDS = 100  # with fewer, the standard error is itself too uncertain to judge by


class Command(BaseCommand):
    help = "Play the real engine by the coach's advice, and compare the mean profit with the computed edge."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--preset", choices=PRESETS, default=DEFAULT_PRESET, help="default: %(default)s")
        parser.add_argument("--rounds", type=int, default=100_000, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=0, help="fixes every shuffle; default: %(default)s")
        parser.add_argument(
            "--rule",
            type=_option_and_value,
            action="append",
            default=[],
            metavar="OPTION=VALUE",
            help="change one of the preset's options, such as decks=2 or surrender=false; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rounds = options["rounds"]
        if rounds < FEWEST_ROUNDS:
            raise CommandError(f"--rounds must be at least {FEWEST_ROUNDS}.")
        try:
            rules = with_options(PRESETS[options["preset"]], dict(options["rule"]))
        except BadRules as refusal:
            raise CommandError(str(refusal)) from refusal

        edge = computed_edge(rules)
        profits = play_rounds(rules, rounds, options["seed"])
        quiet = options["verbosity"] == 0
        sample = summarise(tqdm(profits, total=rounds, unit=" rounds", unit_scale=True, disable=quiet))

        self.stdout.write(f"Rounds          {sample.rounds:,}")
        self.stdout.write(f"Mean profit     {sample.mean:+.5f} per chip bet")
        self.stdout.write(f"Standard error   {sample.standard_error:.5f}")
        self.stdout.write(f"Computed edge   {edge:+.5f}")
        if rules.side_bets:
            self.stdout.write("Both figures include a Pair and a 21+3 bet, each as large as the bet.")
        if rules.penetration:
            self.stdout.write(
                "The edge is for a fresh shoe; add --rule penetration=0 to play exactly that game."
            )
        if not sample.agrees_with(edge):
            raise CommandError(f"They differ by more than {AGREEING_STANDARD_ERRORS} standard errors.")
        self.stdout.write(
            self.style.SUCCESS(f"They agree within {AGREEING_STANDARD_ERRORS} standard errors.")
        )


def _option_and_value(text: str) -> tuple[str, object]:
    option, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write OPTION=VALUE, not {text!r}")
    try:
        return option, json.loads(value.lower())
    except ValueError:
        return option, value  # not JSON, so a text value such as 3:2 or rank
