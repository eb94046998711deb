"""One seat, playing at random and keeping its own log of what happened."""

import random

from harness.client import Json, Player
from harness.soak.flaky_connection import FlakyConnection
from harness.soak.observations import STARTING_STACK, RunLog, SeatLog, tenths

MAX_BET = 500
TOP_UP_CHANCE = 0.03
REPLAY_CHANCE = 0.03


class RandomPlayer:
    def __init__(self, player: Player, code: str, seat: int, run_log: RunLog, seed: str) -> None:
        self._code = code
        self._run_log = run_log
        self._random = random.Random(seed)
        self._seat_log = SeatLog(seat)
        self._connection = FlakyConnection(player, code, self._seat_log, run_log, f"{seed} line")
        self._last_command: tuple[str, Json] | None = None
        run_log.seat_logs.setdefault(code, []).append(self._seat_log)

    async def sit(self) -> None:
        seat = self._seat_log.seat
        await self._connection.deliver("sit", {"name": f"Seat{seat}", "seat": seat}, if_done="name_taken")

    async def play(self) -> None:
        """Plays until the run is closing and the table's last round has settled."""
        try:
            while True:
                table = await self._connection.table_when(self._needs_us)
                self._seat_log.note_result(table["result"])
                seat = self._own_seat(table)
                if seat["prompt"]:
                    await self._decide(table["round"], seat)
                elif self._run_log.closing and table["round"] > self._run_log.last_rounds[self._code]:
                    return
                else:
                    self._run_log.last_rounds[self._code] = table["round"]
                    await self._bet(table["round"], seat)
        finally:
            self._connection.drop()

    def _own_seat(self, table: Json) -> Json:
        seats: list[Json] = table["seats"]
        return next(seat for seat in seats if seat["seat"] == self._seat_log.seat)

    def _needs_us(self, table: Json) -> bool:
        seat = self._own_seat(table)
        return bool(seat["prompt"]) or (table["phase"] == "betting" and not seat["bet"])

    async def _bet(self, round_number: int, seat: Json) -> None:
        seat_log = self._seat_log
        if tenths(seat["stack"]) != seat_log.stack_tenths:
            self._connection.report_problem(
                f"has {seat['stack']} in round {round_number}, not {seat_log.stack_tenths / 10}"
            )
        if self._last_command and self._random.random() < REPLAY_CHANCE:
            await self._connection.replay(*self._last_command)
        if seat["can_top_up"] and self._random.random() < TOP_UP_CHANCE:
            await self._connection.deliver("top_up", {"seat": seat_log.seat}, if_done="not_allowed")
            seat_log.ledger.append(("top_up", tenths(STARTING_STACK) - seat_log.stack_tenths))
        amount = self._random.randint(1, MAX_BET)
        await self._do("bet", {"seat": seat_log.seat, "round": round_number, "amount": amount})
        seat_log.bets[round_number].append(amount)

    async def _decide(self, round_number: int, seat: Json) -> None:
        action = self._random.choice(seat["actions"])
        await self._do("act", {"seat": seat["seat"], "prompt": seat["prompt"], "action": action})
        self._seat_log.decisions[round_number].append((seat["hand"], action))

    async def _do(self, kind: str, fields: Json) -> None:
        await self._connection.deliver(kind, fields, if_done="stale")
        self._last_command = kind, fields
        self._run_log.counts["actions"] += 1
