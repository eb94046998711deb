"""An entrant without a browser. It follows the tournament from table to table, and outlasts outages."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress

from harness.client import LOST, Json, Player, Socket

RETRY_SECONDS = 0.3
ALL_IN_CHANCE = 0.05


class Entrant:
    def __init__(self, player: Player, code: str, seed: str, counts: Counter[str] | None = None) -> None:
        self.player = player
        self.counts = Counter[str]() if counts is None else counts
        self.tournament: Json = {}  # the newest frame
        self.arrivals: dict[str, float] = {}  # by table code, when it was first seated there with bets open
        self.places_seen: set[tuple[int, ...]] = set()
        self.break_ends_at: float | None = None
        self._code = code
        self._random = random.Random(seed)
        self._next_table: asyncio.Queue[str | None] = asyncio.Queue()

    async def play(self) -> None:
        """Returns when the tournament is over."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._follow())
            while code := await self._next_table.get():
                await self._play_at(code)

    async def _follow(self) -> None:
        tables: set[str] = set()
        while self.tournament.get("phase") not in ("finished", "cancelled"):
            try:
                async with await self.player.follow(self._code, keep_messages=False) as socket:
                    while self._note(socket.table, tables):
                        await socket.until(lambda: socket.table is not self.tournament, seconds=600)
            except LOST:
                await asyncio.sleep(RETRY_SECONDS)
        self._next_table.put_nowait(None)

    def _note(self, frame: Json, tables: set[str]) -> bool:
        """False once the tournament is over."""
        self.tournament = frame
        if frame["break_ends_at"]:
            self.break_ends_at = frame["break_ends_at"] / 1000
        if frame["phase"] == "finished":
            self.places_seen.add(tuple(entrant["place"] for entrant in frame["entrants"]))
        own = next(entrant for entrant in frame["entrants"] if entrant["player"] == self.player.id)
        if own["table"] and own["table"] not in tables:
            tables.add(own["table"])
            self._next_table.put_nowait(own["table"])
        return frame["phase"] not in ("finished", "cancelled")

    async def _play_at(self, code: str) -> None:
        while True:
            with suppress(*LOST):
                async with await self.player.join(code, keep_messages=False) as socket:
                    self.arrivals.setdefault(code, time.time())
                    while socket.table["rounds_left"]:
                        await self._take_turn(socket)
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def _take_turn(self, socket: Socket) -> None:
        table = socket.table
        command = None if table["paused_by"] else self._choose(table, socket.hello["rules"])
        if command is None:
            await socket.until(lambda: socket.table is not table, seconds=600)
            return
        reply = await socket.send(command[0], **command[1])
        if reply["ok"]:
            self.counts["actions"] += 1
            await socket.reach(reply["version"])
        else:
            await asyncio.sleep(RETRY_SECONDS)

    def _choose(self, table: Json, rules: Json) -> tuple[str, Json] | None:
        seat = next((seat for seat in table["seats"] if seat["player"] == self.player.id), None)
        if seat and seat["prompt"]:
            return "act", {
                "seat": seat["seat"],
                "prompt": seat["prompt"],
                "action": self._random.choice(seat["actions"]),
            }
        if not seat or table["phase"] != "betting" or seat["sealed"] or seat["out"]:
            return None
        most = min(rules["max_bet"], int(seat["stack"]))
        # Small round bets make ties, and the largest put players out. The places must be right for both.
        amount = (
            most if self._random.random() < ALL_IN_CHANCE else rules["min_bet"] * self._random.randint(1, 2)
        )
        return "bet", {"seat": seat["seat"], "round": table["round"], "amount": min(amount, most)}
