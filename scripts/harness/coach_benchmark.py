"""Time the coach's hints and strategies: python -m scripts.harness.coach_benchmark"""

import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
from msgspec import structs

from tables.coach import advice, advise, analyse, dealer, drawn_hands, draws, explain, strategy
from tables.coach.chart_move import _total_cell
from tables.engine import checkpoints, commands, legality, transitions
from tables.engine.rules import PRESETS, Rules
from tables.engine.shoe import SEED_BYTES
from tables.engine.situation import Situation

HINTS = 1000
STRATEGY_RUNS = 3
HINT_TARGET_MS = 100
STRATEGY_TARGET_MS = 3000
# In the heaviest game no Charlie cuts a hand short, and no value of card runs out.
GAMES = {
    **PRESETS,
    "heaviest": structs.replace(PRESETS["house"], decks=8, charlie=False, dealer_charlie_busts=False),
    "all variants": structs.replace(
        PRESETS["european"], decks=8, max_hands=4, resplit_aces=True, original_bets_only=True, surrender=True
    ),
}


def forget_answers() -> None:
    advice._hand_values.cache_clear()
    advice._split_value.cache_clear()
    _total_cell.cache_clear()
    strategy._analyse.cache_clear()


def forget_everything() -> None:
    """As in a process that has just started."""
    forget_answers()
    dealer._all_final_hands.cache_clear()
    drawn_hands.drawn_hands.cache_clear()
    draws.possible_draws.cache_clear()


def decisions(rules: Rules) -> Iterator[Situation]:
    """The decisions that come up at a full table where everyone follows the coach."""
    new_seed = partial(random.Random(0).randbytes, SEED_BYTES)
    table = transitions.wake("BENCHMARK", checkpoints.first_checkpoint(rules=rules), 0, 0, new_seed).table
    while True:
        command: commands.Command
        if len(table.seats) < rules.seats:
            command = commands.Sit(f"Seat {len(table.seats)}")
        elif table.phase == "betting":
            command = commands.Bet(len(table.seats_in_round()), table.round, rules.min_bet)
        else:
            seat, prompt = next((seat, seat.prompt) for seat in table.seats if seat.prompt is not None)
            situation = legality.situation(table, seat, legality.actions(table, seat))
            yield situation
            command = commands.Act(seat.number, prompt, advise(situation).best)
        table = transitions.apply(table, command, "player", 0, new_seed).table


def measure(label: str, jobs: Sequence[Callable[[], object]], forget: Callable[[], None]) -> float:
    """Print a line of timings, and return the 95th percentile of elapsed time."""
    elapsed_ms, cpu_ms = [], []
    for job in jobs:
        forget()
        started, started_cpu = time.perf_counter(), time.process_time()
        job()
        elapsed_ms.append(1000 * (time.perf_counter() - started))
        cpu_ms.append(1000 * (time.process_time() - started_cpu))
    figures = np.percentile([elapsed_ms, cpu_ms], [50, 95, 100], axis=1).T
    print(f"{label:28}" + "".join(f"{figure:9.1f}" for figure in figures.flat))
    return float(figures[0, 1])


def main() -> int:
    print(
        f"{'milliseconds':28}"
        + "".join(f"{head:>9}" for head in ("p50", "p95", "max", "CPU p50", "CPU p95", "CPU max"))
    )
    met = True
    for name, rules in GAMES.items():
        hints = [partial(explain, situation) for situation in islice(decisions(rules), HINTS)]
        measure(f"{name}: new hint", hints, forget_answers)
        met &= measure(f"{name}: cold hint", hints, forget_everything) < HINT_TARGET_MS
        strategies = [partial(analyse, rules)] * STRATEGY_RUNS
        met &= measure(f"{name}: cold strategy", strategies, forget_everything) < STRATEGY_TARGET_MS
    verdict = "Met" if met else "Missed"
    print(
        f"{verdict} the targets: a cold hint in {HINT_TARGET_MS} ms, a strategy in {STRATEGY_TARGET_MS} ms."
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
