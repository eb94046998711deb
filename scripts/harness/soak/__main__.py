"""Plays many tables on a throwaway site while killing its processes, then checks every seat's chips."""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack

from harness.site import PostgresServer, Site
from harness.soak import comparison, run, tournament
from harness.soak.observations import RunLog
from harness.soak.run import Plan

PROGRESS_SECONDS = 30
PROBLEMS_SHOWN = 30
TOURNAMENT_ROUNDS = 12


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/soak", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    usual = Plan()
    parser.add_argument("--seed", type=int, default=usual.seed, help="for the clients' choices and the kills")
    parser.add_argument("--tables", type=count, default=usual.tables, help=f"of {run.SEATS} players each")
    parser.add_argument("--actions", type=count, default=usual.actions, help="bets and decisions, at least")
    parser.add_argument("--kills", type=count, default=usual.kills, help="of a worker, Redis or everything")
    parser.add_argument(
        "--tournaments", type=int, default=3, help="of 49, played after the tables, through more kills"
    )
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne", help="for the workers")
    parser.add_argument("--postgres", action="store_true", help="a throwaway PostgreSQL instead of SQLite")
    return parser.parse_args()


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


async def play_with_progress(site: Site, plan: Plan, run_log: RunLog) -> None:
    playing = asyncio.create_task(run.play(site, plan, run_log))
    while not playing.done():
        await asyncio.wait([playing], timeout=PROGRESS_SECONDS)
        actions, kills = run_log.counts["actions"], run_log.kills.total()
        print(f"{actions:,} actions, {kills} kills, {len(run_log.problems)} problems", flush=True)
    playing.result()


def main() -> None:
    options, run_log, started = parse(), RunLog(), time.monotonic()
    plan = Plan(options.seed, options.tables, options.actions, options.kills)
    with ExitStack() as stack:
        env = {"DATABASE_URL": stack.enter_context(PostgresServer()).url} if options.postgres else {}
        site = stack.enter_context(Site(workers=run.WORKERS, server=options.server, env=env))
        asyncio.run(play_with_progress(site, plan, run_log))
        for number in range(options.tournaments):
            asyncio.run(tournament.play(site, run_log, seed=plan.seed + number, rounds=TOURNAMENT_ROUNDS))
        problems = run_log.problems + comparison.differences(site, run_log)
        log = site.log

    figures = {
        "seconds": round(time.monotonic() - started),
        "rounds": run_log.last_rounds.total(),
        **dict(sorted(run_log.counts.items())),
        **{f"kills of {victim}": number for victim, number in sorted(run_log.kills.items())},
        "errors in the server's log": log.count(" ERROR "),
        "problems": len(problems),
    }
    for name, figure in figures.items():
        print(f"{figure:>9,} {name}")
    if problems:
        sys.exit("\n".join([f"The end of the server's log:\n{log[-4000:]}", *problems[:PROBLEMS_SHOWN]]))


if __name__ == "__main__":
    main()
