"""One function per question. Each prints what it finds."""

import asyncio
import re
import statistics
import time

from harness.benchmark.baseline_driving import Baseline, open_baseline
from harness.benchmark.driving import Casino, keep_busy, open_casino
from harness.benchmark.evening import measure as measure_pace
from harness.benchmark.meters import Load, Meter, cpu_seconds_of
from harness.benchmark.page_load import measure as measure_page_load
from harness.client import Player
from harness.entrant import Entrant
from harness.site import ROOT, PostgresServer, Site

BUSY_TABLES = 50
WARM_UP_SECONDS = 2
CROWD_PAUSE_SECONDS = 3
CPU_TURNS = 9
TOURNAMENT_RUNS = 5
PHONE_ROUNDS = 200
EVENING_TABLES, EVENING_ROUNDS = 40, 6
DECISIONS_AMONG_ACTIONS = 0.55
PAGES = {"lobby": "/", "table": "/t/{}/", "rounds": "/t/{}/rounds/", "rounds API": "/api/tables/{}/rounds/"}
CLUB_PAGES = {"club": "/clubs/{}/", "being played": "/clubs/{}/now/", "API": "/api/clubs/{}/"}


async def cpu(seconds: float) -> None:
    """50 tables flat out, against the baseline."""
    async with open_casino(BUSY_TABLES) as daphne, open_casino(BUSY_TABLES, "uvicorn") as uvicorn:
        async with open_baseline(BUSY_TABLES, daphne.players) as baseline:
            servers: dict[str, Casino | Baseline] = {
                "baseline": baseline,
                "daphne": daphne,
                "uvicorn": uvicorn,
            }
            for server in servers.values():
                await server.measure(WARM_UP_SECONDS)
            # A shared machine's speed drifts, so the three take short turns.
            turns = [
                {name: await server.measure(seconds / 5) for name, server in servers.items()}
                for _ in range(CPU_TURNS)
            ]
        frame_bytes = statistics.mean(len(table.wires[0].frame) for table in daphne.tables)
    for name in servers:
        load = Load(*map(statistics.median, zip(*(turn[name] for turn in turns), strict=True)))
        shares = [turn["baseline"].server_ms / turn[name].server_ms for turn in turns]
        spread = f"1/{statistics.median(shares):.1f} (1/{min(shares):.1f} to 1/{max(shares):.1f})"
        print(f"{name:9} {load}; {spread} of the baseline's CPU")
    print(f"frames    {frame_bytes:,.0f} bytes on average")


async def latency(seconds: float) -> None:
    """100 actions a second, then with ten hints a second too."""
    async with open_casino(BUSY_TABLES) as casino:
        pause_seconds = BUSY_TABLES / 100
        await casino.measure(WARM_UP_SECONDS, pause_seconds, hint_share=0.1)
        print(f"no hints  {await casino.measure(seconds, pause_seconds)}")
        before = _hints(casino)
        load = await casino.measure(seconds, pause_seconds, hint_share=0.1 / DECISIONS_AMONG_ACTIONS)
        print(f"hints     {load}; {(_hints(casino) - before) / seconds:.1f} hints/s")


async def crowd(seconds: float) -> None:
    """100 tables and then 1,000, each acting every 3 s; then a restart."""
    async with open_casino(10) as casino:
        await casino.measure(WARM_UP_SECONDS)
        kilobytes, sockets = casino.processes.server_kilobytes(), 7 * len(casino.tables)
        for count in (100, 1000):
            await casino.grow_to(count)
            print(f"{count:5,} tables  {await casino.measure(seconds, CROWD_PAUSE_SECONDS)}")
        grown = (casino.processes.server_kilobytes() - kilobytes) / (7 * len(casino.tables) - sockets)
        dropped = sum(wire.is_closed for table in casino.tables for wire in table.wires)
        print(f"memory        {grown:.1f} KB a socket; {dropped} sockets dropped")
        pauses_ms = [int(each) for each in re.findall(r"garbage collection took (\d+) ms", casino.site.log)]
        print(f"collections   of 50 ms or more: {pauses_ms}")

        await asyncio.to_thread(casino.site.stop)
        started = time.perf_counter()
        await asyncio.to_thread(casino.site.start)
        await asyncio.gather(*(table.connect() for table in casino.tables))
        print(f"restart       all 7,000 back {time.perf_counter() - started:.1f} s after the start command")


async def phone(seconds: float) -> None:
    """What a phone at a table of seven downloads, and how long its page takes on a slow line."""
    async with open_casino(1) as casino:
        [table] = casino.tables
        while table.rounds < PHONE_ROUNDS:
            await table.act()
        whole, changes = (wire.bytes / PHONE_ROUNDS / 1000 for wire in table.wires[:2])
        print(f"a round   {whole:.1f} KB as whole frames, {changes:.1f} KB as changes")
        print(f"the page  {await measure_page_load(f'{casino.site.url}/t/{table.code}/')}")


async def tournament(seconds: float) -> None:
    """49 entrants on two workers: from the end of the break until each is at their final."""
    with Site(workers=2) as site:
        for _ in range(TOURNAMENT_RUNS):
            players = [Player(site.url) for _ in range(49)]
            code = players[0].create_tournament(rounds=3)
            for number, player in enumerate(players):
                player.enter(code, f"player {number + 1}")
            entrants = [Entrant(player, code, player.id) for player in players]
            players[0].post(f"/api/tournaments/{code}/start/")
            await asyncio.gather(*(entrant.play() for entrant in entrants))
            waits = [max(each.arrivals.values()) - (each.break_ends_at or 0) for each in entrants]
            print(f"median {statistics.median(waits):.2f} s, the last after {max(waits):.2f} s", flush=True)


async def club(seconds: float) -> None:
    """A club of 100 members after 1,000 evenings, with tournaments of 12 and then of 49."""
    with Site(env={"PYTHONPATH": str(ROOT / "scripts")}) as site:
        for entrants in (12, 49):
            owner = Player(site.url)
            code = owner.post("/api/clubs/", {"name": "Friday", "member_name": "owner"}).json["code"]
            fill = f"large_club.fill({code!r}, {owner.create_table(club=code)!r}, 100, 1000, {entrants})"
            site.manage("shell", "-c", f"from harness import large_club; {fill}")
            times = [f"{name} {_page_ms(owner, path.format(code)):.0f}" for name, path in CLUB_PAGES.items()]
            print(f"{entrants} entrants, ms a page: {', '.join(times)}")


async def scale(seconds: float) -> None:
    """The same 200 actions a second, spread over 50 tables and over 500."""
    async with open_casino(0) as casino:
        for count in (50, 500):
            await casino.grow_to(count)
            print(f"{count:3} tables  {await casino.measure(seconds, count / 200)}")
            print(f"            {_page_times(casino)}")


async def postgres(seconds: float) -> None:
    """50 tables flat out on PostgreSQL; then how fast the recorder clears a backlog."""
    with PostgresServer() as database:
        async with open_casino(BUSY_TABLES, DATABASE_URL=database.create_database()) as casino:
            before = cpu_seconds_of(database.pid)
            load = await casino.measure(seconds)
            share_ms = (cpu_seconds_of(database.pid) - before) * 1000 / (load.actions_per_second * seconds)
            print(f"{load}; PostgreSQL {share_ms:.2f} ms an action")

            database.freeze()
            waiting = len(await keep_busy(casino.tables, min(seconds, 10)))
            database.thaw()
            started = time.perf_counter()
            await casino.let_the_recorder_finish()
            rate = waiting / (time.perf_counter() - started)
            print(f"the recorder clears the records of {rate:,.0f} actions/s")


async def idle(seconds: float) -> None:
    """Tables in Redis, with players seated and nobody connected."""
    async with open_casino(0) as casino:
        for count in (10, 500):
            await casino.grow_to(count)
            for table in casino.tables:
                table.close()
            await asyncio.sleep(5)
            meter = Meter(casino.processes)
            await asyncio.sleep(seconds)
            server_ms, redis_ms = meter.cpu_ms()
            print(f"{count:3} tables  CPU {server_ms / seconds:.1f} ms/s (Redis {redis_ms / seconds:.1f})")


async def history(seconds: float) -> None:
    """One table's pages and actions after 100 rounds and after 1,000."""
    async with open_casino(1) as casino:
        (table,) = casino.tables
        for rounds in (100, 1000):
            while table.rounds < rounds:
                await table.act()
            await casino.let_the_recorder_finish()
            # The pages come second, because they start the grading of every round so far.
            print(f"{rounds:5,} rounds  {await casino.measure(seconds / 5)}")
            print(f"              {_page_times(casino)}")


async def memory(seconds: float) -> None:
    """50 tables flat out for ten periods, with the server's memory after each."""
    async with open_casino(BUSY_TABLES) as casino:
        actions, megabytes = 0, []
        for _ in range(10):
            actions += len(await keep_busy(casino.tables, seconds))
            megabytes.append(f"{casino.processes.server_kilobytes() / 1000:.0f}")
        print(f"{actions:,} actions; MB: {' '.join(megabytes)}")


async def evening(seconds: float) -> None:
    """Seconds a round for seven people who think 3 s a decision, with each kind of turns."""
    with Site() as site:
        kinds = ("in_order", "together")
        paces = await asyncio.gather(
            *(measure_pace(site, turns, EVENING_TABLES, EVENING_ROUNDS) for turns in kinds)
        )
    for turns, (durations, thinking_share) in zip(kinds, paces, strict=True):
        mean, error = statistics.mean(durations), statistics.stdev(durations) / len(durations) ** 0.5
        slow = statistics.quantiles(durations, n=10)[-1]
        pace = f"{mean:.1f} ± {error:.1f} s a round over {len(durations)}, p90 {slow:.1f} s"
        print(f"{turns:9} {pace}; {1 - thinking_share:.0%} of it not thinking")


SCENARIOS = {
    each.__name__: each
    for each in (
        cpu,
        latency,
        crowd,
        scale,
        postgres,
        idle,
        history,
        memory,
        evening,
        phone,
        tournament,
        club,
    )
}


def _hints(casino: Casino) -> int:
    return sum(table.hints for table in casino.tables)


def _page_times(casino: Casino) -> str:
    code = casino.tables[0].code
    times = [f"{name} {_page_ms(casino.players[0], path.format(code)):.1f}" for name, path in PAGES.items()]
    return f"ms a page: {', '.join(times)}"


def _page_ms(player: Player, path: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        assert player.get(path).status == 200
        return (time.perf_counter() - started) * 1000

    return statistics.median(once() for _ in range(41))
