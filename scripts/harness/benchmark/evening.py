"""How long a round takes for seven people, who watch each animation and then think before they act."""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack
from itertools import pairwise
from typing import NamedTuple

from harness.client import Json, Player, Socket
from harness.site import Site
from tables.engine.pacing import PACE

SEATS = 7
THINKING_SECONDS = 3
BET = 10


class Pace(NamedTuple):
    round_seconds: list[float]  # from each deal to the next
    thinking_share: float  # of each player's time; the rest is waiting or watching


def hold_ms(event: Json, following: str | None, turns: str) -> int:
    """How long the table page shows an event before the next. It mirrors static/js/table/pace.js."""
    kind = event["type"]
    if kind not in ("card", "dealer_card", "split", "reveal"):
        usual = {"bet": PACE.bet_ms * (following == "deal"), "peek": PACE.peek_ms, "settled": PACE.results_ms}
        return usual.get(kind, 0)
    if "reveal" in (kind, following):
        return PACE.reveal_ms
    if kind == "dealer_card":
        return PACE.dealer_draw_ms if event["reason"] else PACE.card_ms
    if turns == "together":
        return PACE.quick_card_ms
    return PACE.split_ms if kind == "split" else PACE.card_ms


class Person:
    """Plays as the coach advises. The results are read first, and only then is the next bet thought about."""

    def __init__(self, socket: Socket, seat: int) -> None:
        self.deals: list[float] = []
        self.thoughts = 0
        self._socket, self._seat = socket, seat
        self._shown_at = 0.0
        self._version = 0

    async def play(self, rounds: int) -> None:
        socket = self._socket
        while socket.table["round"] <= rounds:
            await socket.until(lambda: self._watch() or self._is_asked(), seconds=600)
            if not self._is_asked() or socket.table["round"] > rounds:
                continue
            await asyncio.sleep(max(0, self._shown_at - time.monotonic()))
            await self._think_and_act()

    async def _think_and_act(self) -> None:
        socket, seat = self._socket, self._seat
        thinking = asyncio.create_task(asyncio.sleep(THINKING_SECONDS))
        prompt = self._own_seat()["prompt"]
        advice = prompt and await socket.send("hint", seat=seat, prompt=prompt)
        await thinking
        self.thoughts += 1
        await (socket.act(seat, advice["best"]) if advice else socket.bet(seat, BET))

    def _own_seat(self) -> Json:
        return self._socket.seat(self._seat) or {}

    def _is_asked(self) -> bool:
        seat = self._own_seat()
        return bool(seat["prompt"]) or (self._socket.table["phase"] == "betting" and not seat["bet"])

    def _watch(self) -> bool:
        """Queues the animations of any new frames, as the page does. True if there were any."""
        # By version, because the answer to a ping can repeat a frame.
        frames = {
            frame["version"]: frame
            for frame in self._socket.received("table")
            if frame["version"] > self._version
        }
        for frame in frames.values():
            self._version = frame["version"]
            arrived = frame["now"] / 1000 - time.time() + time.monotonic()
            kinds = [event["type"] for event in frame["events"]]
            holds = map(hold_ms, frame["events"], [*kinds[1:], None], [frame["turns"]] * len(kinds))
            self._shown_at = max(self._shown_at, arrived) + sum(holds) / 1000
            if "deal" in kinds:
                self.deals.append(arrived)
        return bool(frames)


async def measure(site: Site, turns: str, tables: int, rounds: int) -> Pace:
    players = [Player(site.url) for _ in range(SEATS)]
    played = await asyncio.gather(*(_play_table(players, turns, rounds) for _ in range(tables)))
    seconds = [later - earlier for people in played for earlier, later in pairwise(people[0].deals)]
    thoughts_a_round = sum(person.thoughts for people in played for person in people) / (
        tables * SEATS * rounds
    )
    return Pace(seconds, thoughts_a_round * THINKING_SECONDS / statistics.mean(seconds))


async def _play_table(players: list[Player], turns: str, rounds: int) -> list[Person]:
    await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
    rules = {"turns": turns, "bet_seconds": 15, "turn_seconds": 15}
    code = await asyncio.to_thread(players[0].create_table, rules=rules)
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(await player.join(code)) for player in players]
        for seat, socket in enumerate(sockets):
            await socket.do("sit", name=f"player {seat + 1}", seat=seat)
        people = [Person(socket, seat) for seat, socket in enumerate(sockets)]
        await asyncio.gather(*(person.play(rounds) for person in people))
    return people
