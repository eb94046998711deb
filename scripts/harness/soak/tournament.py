"""A tournament played through kills, whose places are then worked out again from its recorded rounds."""

import asyncio
import math
import random
from collections.abc import Iterator

from harness.client import Json, Player
from harness.entrant import Entrant
from harness.site import Site
from harness.soak import kills
from harness.soak.observations import RunLog

ENTRANTS = 49
SEATS = 7
STACK = 1000
# The timers are long enough that a timeout means a fault.
RULES = {"starting_stack": STACK, "min_bet": 100, "max_bet": 5000, "bet_seconds": 120, "turn_seconds": 120}
LONGEST_PAUSE_SECONDS = 6
ACTIONS_BETWEEN_KILLS = 250


async def play(site: Site, run_log: RunLog, *, seed: int, rounds: int) -> None:
    """Adds what it finds wrong to the log's problems."""
    players = [Player(site.url) for _ in range(ENTRANTS)]
    code = players[0].create_tournament(rounds=rounds, rules=RULES)
    for number, player in enumerate(players):
        player.enter(code, f"player {number + 1}")
    entrants = [
        Entrant(player, code, f"{seed} {number}", run_log.counts) for number, player in enumerate(players)
    ]
    playing = asyncio.gather(*(entrant.play() for entrant in entrants))
    players[0].post(f"/api/tournaments/{code}/start/")
    try:
        async with asyncio.timeout(kills.STALL_SECONDS + 5 * rounds):
            await _kill_until_done(site, run_log, playing, random.Random(f"{seed} kills"))
    except TimeoutError:
        playing.cancel()
        run_log.problems.append(f"Tournament {code} did not finish: {entrants[0].tournament}")
        return
    await asyncio.to_thread(site.wait_until_healthy)
    run_log.counts["tournaments"] += 1
    run_log.problems += (f"Tournament {code}: {problem}" for problem in problems(code, entrants))


async def _kill_until_done(
    site: Site, run_log: RunLog, playing: "asyncio.Future[list[None]]", chooser: random.Random
) -> None:
    """Kills come after so many actions or seconds, so that they also hit the break and the openings."""
    deck = list[str]()
    while True:
        enough = run_log.counts["actions"] + chooser.uniform(0.2, 1) * ACTIONS_BETWEEN_KILLS
        for _ in range(int(chooser.uniform(0.5, 1) * LONGEST_PAUSE_SECONDS * 50)):
            if playing.done():
                playing.result()
                return
            if run_log.counts["actions"] >= enough:
                break
            await asyncio.sleep(0.02)
        deck = deck or chooser.sample(kills.DECK, len(kills.DECK))
        victim = deck.pop()
        await asyncio.to_thread(kills.KILLS[victim], site, chooser)
        run_log.kills[victim] += 1


def problems(code: str, entrants: list[Entrant]) -> Iterator[str]:
    """This follows the manual, and shares no code with the server. `entrants` is in order of entry."""
    reader, ids = entrants[0].player, [entrant.player.id for entrant in entrants]
    if any(len(entrant.arrivals) != 2 for entrant in entrants):
        yield f"someone was not at exactly two tables: {[len(entrant.arrivals) for entrant in entrants]}"
        return
    heats, finals = (
        {
            table: _order_at(reader.rounds(table), ids)
            for table in {list(each.arrivals)[stage] for each in entrants}
        }
        for stage in (0, 1)
    )
    for stage in (heats, finals):
        seated = sorted(player for order in stage.values() for player, _ in order)
        if seated != sorted(ids) or len(stage) != math.ceil(len(ids) / SEATS):
            yield f"a stage did not seat everyone once at the fewest tables: {stage}"
            return

    ranked = sorted(
        (place, -stack, ids.index(player))
        for order in heats.values()
        for place, (player, stack) in enumerate(order)
    )
    waiting, expected = [ids[entry] for *_, entry in ranked], list[str]()
    for tables_left in range(len(finals), 0, -1):
        size = math.ceil(len(waiting) / tables_left)
        lineup, waiting = set(waiting[:size]), waiting[size:]
        orders = ([player for player, _ in order] for order in finals.values())
        expected += next((order for order in orders if set(order) == lineup), [])
    places = tuple(expected.index(player) + 1 if player in expected else 0 for player in ids)
    told = {tuple(each["place"] for each in reader.get(f"/api/tournaments/{code}/").json["entrants"])}
    if (seen := told.union(*(entrant.places_seen for entrant in entrants))) != {places}:
        yield f"the places were {seen}, not {places}"


def _order_at(rounds: list[Json], ids: list[str]) -> list[tuple[str, float]]:
    """Each player with their last stack, the best first."""
    stacks: dict[str, list[float]] = {}
    for seat in (seat for recorded in rounds for seat in recorded["seats"]):
        history = stacks.setdefault(seat["player"], [STACK])
        history.append(round(history[-1] + seat["net"], 1))
    order = sorted(
        stacks,
        key=lambda player: (
            -len(stacks[player]),
            [-stack for stack in reversed(stacks[player])],
            ids.index(player),
        ),
    )
    return [(player, stacks[player][-1]) for player in order]
