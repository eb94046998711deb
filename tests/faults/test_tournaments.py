"""A tournament through kills, an emptied Redis, a stopped database and a restored backup."""

import asyncio
from contextlib import AsyncExitStack

from harness.client import Player
from harness.entrant import Entrant
from harness.site import PostgresServer, Site
from harness.soak import tournament
from harness.soak.observations import RunLog
from tests.faults import scenes


def gather(site, count, rounds=3):
    players = [Player(site.url) for _ in range(count)]
    code = players[0].create_tournament(rounds=rounds, rules=tournament.RULES)
    for number, player in enumerate(players):
        player.enter(code, f"player {number}")
    return code, players, players[0].post(f"/api/tournaments/{code}/start/").json["entrants"]


async def play_round(seated):
    """Everyone bets the minimum and stands."""
    number = seated[0][0].table["round"]
    for socket, seat in seated:
        await scenes.insist(socket, "bet", seat=seat, round=number, amount=100)

    async def stand(socket, seat):
        await socket.until(lambda: socket.table["round"] > number or socket.seat(seat)["prompt"])
        if socket.table["round"] == number:
            await scenes.insist(socket, "act", seat=seat, prompt=socket.seat(seat)["prompt"], action="stand")
        await socket.until(lambda: socket.table["round"] > number)

    await asyncio.gather(*(stand(*each) for each in seated))


async def sit_down(sockets, players, entrants):
    return [
        (await sockets.enter_async_context(await player.join(entrant["table"])), entrant["seat"])
        for player, entrant in zip(players, entrants, strict=True)
    ]


async def test_49_entrants_finish_with_the_right_places_through_random_kills():
    run_log = RunLog()
    with Site(workers=2) as site:
        await tournament.play(site, run_log, seed=7, rounds=6)
        assert run_log.problems == []
        assert run_log.kills.keys() == {"a worker", "Redis", "everything"}
        assert "Tournaments: 1." in site.manage("audit").stdout


async def test_an_emptied_redis_and_a_restored_backup_cost_only_the_round_in_play():
    with Site() as site:
        code, players, entrants = gather(site, 2)
        table, api = entrants[0]["table"], f"/api/tournaments/{code}/"
        async with AsyncExitStack() as sockets:
            seated = await sit_down(sockets, players, entrants)
            await play_round(seated)
            await scenes.all_recorded(site)
            stacks = [each["stack"] for each in players[0].get(api).json["entrants"]]
            await seated[0][0].bet(seated[0][1], 500)
        backup = site.manage("backup").stdout.strip()

        # Nobody is connected, so the tournament itself must bring the table back.
        scenes.ask_redis(site, "FLUSHALL")
        await scenes.eventually(lambda: scenes.ask_redis(site, "EXISTS", f"blackjack:table:{table}"))
        for is_restored in (False, True):
            shown = players[0].get(api).json
            assert ([each["stack"] for each in shown["entrants"]], shown["tables"][0]["played"]) == (
                stacks,
                1,
            )
            async with AsyncExitStack() as sockets:
                seated = await sit_down(sockets, players, entrants)
                await play_round(seated)
                await play_round(seated)
            await scenes.eventually(lambda: players[0].get(api).json["phase"] == "finished")
            finished = players[0].get(api).json["entrants"]
            scenes.ask_redis(site, "FLUSHALL")
            assert (players[0].get(api).json["entrants"], len(players[0].rounds(table))) == (finished, 3)
            site.manage("audit")
            if not is_restored:
                site.stop()
                site.manage("restore", "--noinput", backup)
                site.start()


async def test_without_the_database_the_heats_play_on_and_the_finals_wait_and_say_so():
    with PostgresServer(durable=False) as database, Site(env={"DATABASE_URL": database.url}) as site:
        code, players, _ = gather(site, 8)
        entrants = [Entrant(player, code, player.id) for player in players]
        database.stop()
        playing = asyncio.gather(*(entrant.play() for entrant in entrants))
        await scenes.eventually(lambda: entrants[0].tournament.get("delayed"))
        shown = entrants[0].tournament
        assert (shown["phase"], [table["finished"] for table in shown["tables"]]) == ("heats", [True, True])
        for page in (f"/tournaments/{code}/", f"/t/{shown['tables'][0]['code']}/"):
            assert (await asyncio.to_thread(players[0].get, page)).status == 200
        async with await players[0].follow(code) as socket:
            await socket.do("chat", text="still here")
            assert (await socket.send("cancel"))["error"] == "unavailable"

        await asyncio.to_thread(database.start)
        await asyncio.wait_for(playing, 120)
        assert list(tournament.problems(code, entrants)) == []
        site.manage("audit")

        entrants[0].places_seen.add((1, 2, 3, 4, 5, 6, 7, 7))
        assert "the places were" in next(tournament.problems(code, entrants))
