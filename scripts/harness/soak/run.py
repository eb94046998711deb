"""Seats the clients and plays the soak on a running site."""

import asyncio
from typing import NamedTuple

from harness.client import Player
from harness.site import Site
from harness.soak import kills
from harness.soak.observations import STARTING_STACK, RunLog
from harness.soak.random_player import RandomPlayer

WORKERS = 2
SEATS = 3
TURNS = ("in_order", "together")
PRESETS = ("house", "casino", "simple")
# Timers are on, so that deadlines are stored and restored. They are long enough that a timeout means a fault.
RULES: dict[str, object] = {"starting_stack": STARTING_STACK, "bet_seconds": 120, "turn_seconds": 120}


class Plan(NamedTuple):
    seed: int = 1
    tables: int = 20
    actions: int = 100_000
    kills: int = 100


async def play(site: Site, plan: Plan, run_log: RunLog) -> None:
    random_players = []
    for number in range(plan.tables):
        players = [Player(site.url) for _ in range(SEATS)]
        code = players[0].create_table(
            preset=PRESETS[number % len(PRESETS)], rules=RULES | {"turns": TURNS[number % len(TURNS)]}
        )
        random_players += [
            RandomPlayer(player, code, seat, run_log, f"{plan.seed} {number} {seat}")
            for seat, player in enumerate(players)
        ]
    try:
        async with asyncio.timeout(kills.STALL_SECONDS):
            await asyncio.gather(*(each.sit() for each in random_players))
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(each.play()) for each in random_players]
            await kills.kill_during_play(
                site, run_log, actions=plan.actions, kills=plan.kills, seed=f"{plan.seed} kills"
            )
            run_log.closing = True
            async with asyncio.timeout(kills.STALL_SECONDS):
                await asyncio.wait(playing)
    except* TimeoutError:
        run_log.problems.append(f"Play stood still for {kills.STALL_SECONDS} s.")
