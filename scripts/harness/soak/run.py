"""Seats the clients and plays the soak on a running site."""

import asyncio
from typing import NamedTuple

from harness.client import Player
from harness.site import Site
from harness.soak import havoc
from harness.soak.account import STARTING_STACK, Books
from harness.soak.gambler import Gambler

WORKERS = 2
SEATS = 3
PRESETS = ("house", "casino", "simple")
# The clocks run, so that deadlines are stored and restored, but a timeout would be a finding.
RULES = {"starting_stack": STARTING_STACK, "bet_seconds": 120, "turn_seconds": 120}


class Plan(NamedTuple):
    seed: int = 1
    tables: int = 20
    actions: int = 100_000
    kills: int = 100


async def play(site: Site, plan: Plan, books: Books) -> None:
    gamblers = []
    for number in range(plan.tables):
        players = [Player(site.url) for _ in range(SEATS)]
        code = players[0].create_table(preset=PRESETS[number % len(PRESETS)], rules=RULES)
        gamblers += [
            Gambler(player, code, seat, books, f"{plan.seed} {number} {seat}")
            for seat, player in enumerate(players)
        ]
    try:
        async with asyncio.timeout(havoc.STALL_SECONDS):
            await asyncio.gather(*(gambler.sit() for gambler in gamblers))
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(gambler.play()) for gambler in gamblers]
            await havoc.wreak(site, books, actions=plan.actions, kills=plan.kills, seed=f"{plan.seed} kills")
            books.closing = True
            async with asyncio.timeout(havoc.STALL_SECONDS):
                await asyncio.wait(playing)
    except* TimeoutError:
        books.problems.append(f"Play stood still for {havoc.STALL_SECONDS} s.")
