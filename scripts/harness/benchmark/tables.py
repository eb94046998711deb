"""Seven sockets on one table, taking one action at a time."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import json
from picows import WSError

from harness.benchmark.wire import PING_SECONDS, Wire
from harness.client import Json, Player

SEATS = 7
RETRY_SECONDS = 1
CONNECTION_ATTEMPTS = 5


class Dropped(Exception):
    """A socket closed, or a command was refused: the run does not count."""


class BusyTable:
    """House rules. Each seat bets, splits what it can, doubles on 10 and 11, and hits below 15."""

    def __init__(self, code: str, players: Sequence[Player]) -> None:
        self.code = code
        self.wires: list[Wire] = []
        self.rounds = self.hints = 0
        self._players = players
        self._changed = asyncio.Event()

    async def connect(self) -> None:
        self.wires = await asyncio.gather(*(self._connect(player) for player in self._players))

    async def sit_down(self) -> None:
        for seat in range(SEATS):
            await self._send(seat, {"type": "sit", "name": f"player {seat + 1}"})

    async def act(self, *, with_hint: bool = False) -> float:
        """Seconds from sending the command until all seven have its frame."""
        seat, command = self._next_command()
        if with_hint and "prompt" in command:
            await self._ask(self.wires[seat], {"type": "hint", "seat": seat, "prompt": command["prompt"]})
            self.hints += 1
        return await self._send(seat, command)

    def close(self) -> None:
        for wire in self.wires:
            wire.close()

    def _next_command(self) -> tuple[int, Json]:
        table = json.decode(self.wires[0].frame)
        self.rounds = table["round"] - 1
        if table["phase"] == "betting":
            seat = next(seat["seat"] for seat in table["seats"] if not seat["bet"])
            entropy = random.randbytes(16).hex()
            return seat, {
                "type": "bet",
                "seat": seat,
                "round": table["round"],
                "amount": 10,
                "entropy": entropy,
            }
        asked = next(seat for seat in table["seats"] if seat["prompt"])
        total = asked["hands"][asked["hand"]]["total"]
        wishes = ["split", *["double"] * (total in (10, 11)), "hit" if total < 15 else "stand"]
        action = next(wish for wish in wishes if wish in asked["actions"])
        return asked["seat"], {
            "type": "act",
            "seat": asked["seat"],
            "prompt": asked["prompt"],
            "action": action,
        }

    async def _send(self, seat: int, command: Json) -> float:
        started = time.perf_counter()
        version = await self._ask(self.wires[seat], command)
        await self._until(lambda: all(wire.version >= version for wire in self.wires))
        return time.perf_counter() - started

    async def _ask(self, wire: Wire, command: Json) -> int:
        """Sends a command, and returns the table's version after it."""
        wire.reply = b""
        wire.send(json.encode({"id": 1, **command}))
        await self._until(lambda: bool(wire.reply))
        reply = json.decode(wire.reply)
        if not reply["ok"]:
            raise Dropped(f"Table {self.code} refused a command: {reply['message']}")
        return int(reply["version"])

    async def _connect(self, player: Player) -> Wire:
        """Tries again when turned away, as a browser does."""
        for _ in range(CONNECTION_ATTEMPTS):
            with suppress(OSError, WSError):
                # As browsers do, apart from the first, whose whole frames decide the moves.
                changes = player is not self._players[0]
                wire = await Wire.open(player, self.code, self._changed.set, changes=changes)
                while not (wire.frame or wire.is_closed):
                    self._changed.clear()
                    await self._changed.wait()
                if not wire.is_closed:
                    wire.keep_alive(random.uniform(0, PING_SECONDS))
                    return wire
            await asyncio.sleep(RETRY_SECONDS * random.uniform(0.5, 1.5))
        raise Dropped(f"Table {self.code} keeps turning a socket away.")

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            if any(wire.is_closed for wire in self.wires):
                raise Dropped(f"Table {self.code} lost a socket.")
            self._changed.clear()
            await self._changed.wait()


class BaselineTable(BusyTable):
    async def connect(self) -> None:
        self.wires = [await Wire.open(player, self.code, self._changed.set) for player in self._players]

    def _next_command(self) -> tuple[int, Json]:
        return self.wires[0].frames % SEATS, {"type": "act"}

    async def _ask(self, wire: Wire, command: Json) -> int:
        """The baseline sends no reply."""
        wire.send(json.encode(command))
        return wire.version + 1
