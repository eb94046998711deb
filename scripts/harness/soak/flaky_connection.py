"""A connection that drops and repeats on purpose, and delivers each command whatever happens."""

import asyncio
import random
from collections.abc import Callable

from harness.client import LOST, Json, Player, Socket
from harness.soak.observations import RunLog, SeatLog

DROP_CHANCE = 0.01
REPEAT_CHANCE = 0.05
SECOND_TAB_CHANCE = 0.2  # of repeats
RETRY_SECONDS = 0.5


class FlakyConnection:
    def __init__(self, player: Player, code: str, seat_log: SeatLog, run_log: RunLog, seed: str) -> None:
        self._player = player
        self._code = code
        self._seat_log = seat_log
        self._run_log = run_log
        self._random = random.Random(seed)
        self._socket: Socket | None = None

    def report_problem(self, problem: str) -> None:
        self._run_log.problems.append(f"{self._code} seat {self._seat_log.seat}: {problem}")

    async def table_when(self, condition: Callable[[Json], object]) -> Json:
        while True:
            socket = await self._connected()
            try:
                await socket.reach(self._seat_log.newest_version)
                await socket.until(lambda: condition(socket.table))  # noqa: B023 (awaited at once)
            except LOST:
                continue
            self._saw(socket.table["version"])
            return socket.table

    async def deliver(self, kind: str, fields: Json, *, if_done: str) -> None:
        """Sends until the command has surely taken effect. A repeat of it is refused with `if_done`."""
        may_be_done = False
        while True:
            replies = await self._attempt(kind, fields)
            accepted = [reply for reply in replies if reply.get("ok")]
            errors = {reply.get("error", "unavailable") for reply in replies if not reply.get("ok")}
            may_be_done |= "unavailable" in errors
            if errors - {"unavailable", if_done} or not (accepted or may_be_done):
                self.report_problem(f"{kind} {fields} was answered {replies}")
                return
            if len(accepted) > 1 and kind != "bet":  # A bet replaces the one before it.
                self.report_problem(f"{kind} {fields} was accepted twice")
            if accepted:
                self._saw(max(reply["version"] for reply in accepted))
                return
            if if_done in errors:
                self._run_log.counts["answers lost after taking effect"] += 1
                self.drop()  # A new socket's first frame is sure to include the command.
                return
            await asyncio.sleep(RETRY_SECONDS)

    async def replay(self, kind: str, fields: Json) -> None:
        """Sends a command from an earlier round again."""
        self._run_log.counts["repeats"] += 1
        reply = await _reply(await self._connected(), kind, fields)
        if reply and reply.get("error") not in {"stale", "unavailable"}:
            self.report_problem(f"an old {kind} {fields} was answered {reply}")

    def drop(self) -> None:
        if self._socket:
            self._socket.connection.transport.abort()
            self._socket = None

    async def _attempt(self, kind: str, fields: Json) -> list[Json]:
        socket, chance = await self._connected(), self._random.random()
        if chance < DROP_CHANCE:
            self._run_log.counts["drops"] += 1
            sending = asyncio.create_task(_reply(socket, kind, fields))
            await asyncio.sleep(self._random.uniform(0, 0.005))
            self.drop()
            return [await sending]
        if chance < DROP_CHANCE + REPEAT_CHANCE:
            self._run_log.counts["repeats"] += 1
            tab = await self._open() if self._random.random() < SECOND_TAB_CHANCE else socket
            replies = await asyncio.gather(_reply(socket, kind, fields), _reply(tab, kind, fields))
            if tab is not socket:
                await tab.close()
            return list(replies)
        return [await _reply(socket, kind, fields)]

    async def _open(self) -> Socket:
        """Connects, trying until it works. Either worker may accept the socket."""
        while True:
            try:
                socket = await self._player.join(self._code, keep_messages=False)
            except LOST:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._run_log.counts["connections"] += 1
                return socket

    async def _connected(self) -> Socket:
        if self._socket is None or self._socket.is_closed:
            self._socket = await self._open()
            version = self._socket.table["version"]
            if version < self._seat_log.newest_version:
                self.report_problem(f"version {self._seat_log.newest_version} went back to {version}")
            self._seat_log.newest_version = version
        return self._socket

    def _saw(self, version: int) -> None:
        self._seat_log.newest_version = max(self._seat_log.newest_version, version)


async def _reply(socket: Socket, kind: str, fields: Json) -> Json:
    """Sends a command and returns the reply, or {} if the connection was lost."""
    try:
        return await socket.send(kind, **fields)
    except LOST:
        return {}
