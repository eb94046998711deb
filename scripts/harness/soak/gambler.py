"""One seat, playing at random and keeping its own account."""

import random

from harness.client import Json, Player
from harness.soak.account import STARTING_STACK, Account, Books, tenths
from harness.soak.line import Line

MAX_BET = 500
TOP_UP_CHANCE = 0.03
REPLAY_CHANCE = 0.03


class Gambler:
    def __init__(self, player: Player, code: str, seat: int, books: Books, seed: str) -> None:
        self._code = code
        self._books = books
        self._random = random.Random(seed)
        self._account = Account(seat)
        self._line = Line(player, code, self._account, books, f"{seed} line")
        self._last_command: tuple[str, Json] | None = None
        books.accounts.setdefault(code, []).append(self._account)

    async def sit(self) -> None:
        seat = self._account.seat
        await self._line.deliver("sit", {"name": f"Seat{seat}", "seat": seat}, if_done="name_taken")

    async def play(self) -> None:
        """Until the books are closing and the table's last round has settled."""
        try:
            while True:
                table = await self._line.table_when(self._needs_us)
                self._account.note_result(table["result"])
                seat = self._own_seat(table)
                if seat["prompt"]:
                    await self._decide(table["round"], seat)
                elif self._books.closing and table["round"] > self._books.last_rounds[self._code]:
                    return
                else:
                    self._books.last_rounds[self._code] = table["round"]
                    await self._bet(table["round"], seat)
        finally:
            self._line.drop()

    def _own_seat(self, table: Json) -> Json:
        seats: list[Json] = table["seats"]
        return next(seat for seat in seats if seat["seat"] == self._account.seat)

    def _needs_us(self, table: Json) -> bool:
        seat = self._own_seat(table)
        return bool(seat["prompt"]) or (table["phase"] == "betting" and not seat["bet"])

    async def _bet(self, round_number: int, seat: Json) -> None:
        account = self._account
        if tenths(seat["stack"]) != account.stack_tenths:
            self._line.complain(
                f"has {seat['stack']} in round {round_number}, not {account.stack_tenths / 10}"
            )
        if self._last_command and self._random.random() < REPLAY_CHANCE:
            await self._line.replay(*self._last_command)
        if seat["can_top_up"] and self._random.random() < TOP_UP_CHANCE:
            await self._line.deliver("top_up", {"seat": account.seat}, if_done="not_allowed")
            account.ledger.append(("top_up", tenths(STARTING_STACK) - account.stack_tenths))
        amount = self._random.randint(1, MAX_BET)
        await self._do("bet", {"seat": account.seat, "round": round_number, "amount": amount})
        account.bets[round_number].append(amount)

    async def _decide(self, round_number: int, seat: Json) -> None:
        action = self._random.choice(seat["actions"])
        await self._do("act", {"seat": seat["seat"], "prompt": seat["prompt"], "action": action})
        self._account.decisions[round_number].append((seat["hand"], action))

    async def _do(self, kind: str, fields: Json) -> None:
        await self._line.deliver(kind, fields, if_done="stale")
        self._last_command = kind, fields
        self._books.counts["actions"] += 1
