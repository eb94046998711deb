import asyncio

from harness.client import Player
from harness.site import wait_for


async def test_seven_play_a_round_an_eighth_watches_and_it_is_recorded(party):
    cards = "TS AS TH 5D TD 8C 9H  QC  9S KS 6H 6D 8D 8S 3H  8H  KH TC 2C QD"
    sockets = await party.gather(cards, seated=7, name="금요일 밤")
    eighth = await party.join()
    assert (await eighth.send("sit", name="eighth"))["error"] == "table_full"

    await asyncio.gather(*(socket.bet(seat, 10 * (seat + 1)) for seat, socket in enumerate(sockets)))
    plays = [
        (0, "stand"),
        (2, "surrender"),
        (3, "double"),
        (4, "stand"),
        (5, "split"),
        (5, "stand"),
        (5, "stand"),
        (6, "hit"),
    ]
    for seat, action in plays:
        await sockets[seat].act(seat, action)
    await party.catch_up()

    result = eighth.table["result"]
    assert [seat["net"] for seat in result["seats"]] == [10, 30, -15, 80, 0, -60, -70]
    assert all(socket.table == eighth.table for socket in sockets)
    versions = [frame["version"] for frame in eighth.received("table")]
    assert versions == list(range(versions[0], versions[-1] + 1))
    wait_for(lambda: party.players[0].rounds(party.code), "the record")
    (recorded,) = party.players[0].rounds(party.code)
    assert recorded.items() >= result.items()
    assert [(each["seat"], each["action"]) for each in recorded["decisions"]] == plays
    assert (recorded["cards"], recorded["rules"]) == (cards.split(), eighth.hello["rules"])


async def test_hello_comes_first_and_again_when_the_rules_change(party):
    (host,) = await party.gather("AS")
    assert [message["type"] for message in host.messages[:3]] == ["hello", "table", "chat_history"]
    assert (host.hello["protocol"], host.hello["player"], host.hello["practice"]) == (
        1,
        host.table["host"],
        True,
    )
    await host.do("set_rules", preset="casino")
    assert [hello["rules"]["decks"] for hello in host.received("hello")] == [1, 6]


async def test_a_reconnect_returns_to_the_same_hand(party):
    (first,) = await party.gather("5C TD 6C 9D KH")
    await first.bet(0, 10)
    before = first.seat(0)
    await first.close()
    second = await party.join(party.players[0])
    assert second.seat(0) == before
    await second.act(0, "hit")
    assert second.seat(0)["stack"] == 1_000_010


async def test_the_same_command_from_two_tabs_acts_once(party):
    (one,) = await party.gather("2C TD 3C 9D 4H 5H")
    two = await party.join(party.players[0])
    bets = await asyncio.gather(*(tab.send("bet", seat=0, round=1, amount=10) for tab in (one, two, one)))
    assert [reply["ok"] for reply in bets].count(True) == 1
    await one.until(lambda: one.seat(0)["prompt"])
    hit = {"seat": 0, "prompt": one.seat(0)["prompt"], "action": "hit"}
    hits = await asyncio.gather(*(tab.send("act", **hit) for tab in (one, two, one, two)))
    assert sorted(reply.get("error", "ok") for reply in hits) == ["ok", "stale", "stale", "stale"]
    watcher = await party.join()
    assert (watcher.seat(0)["hands"][0]["cards"], watcher.seat(0)["stack"]) == (["2C", "3C", "4H"], 999_990)


async def test_timers_move_the_table_on_and_a_dropped_player_is_paid_once(party):
    slow, dropped = await party.gather("KC TD QC 9D", seated=2, bet_seconds=3, turn_seconds=3)
    await dropped.bet(1, 10)
    await dropped.close()
    await slow.until(lambda: slow.table["result"])
    assert [(seat["stack"], seat["away"], seat["connected"]) for seat in slow.table["seats"]] == [
        (1_000_000, True, True),
        (1_000_010, True, False),
    ]


async def test_a_socket_idle_for_15_seconds_gets_the_next_frame(party):
    (host,) = await party.gather()
    async with await Player(party.url).connect(f"/ws/tables/{party.code}/") as idle:
        await asyncio.sleep(15)
        await host.do("set_table", name="still here")
        async with asyncio.timeout(30):
            while "still here" not in await idle.recv():
                pass


async def test_a_ping_from_behind_brings_the_newest_frame(party):
    (host,) = await party.gather()
    frames, version = len(host.received("table")), host.table["version"]
    assert (await host.send("ping", version=version))["version"] == version
    await host.send("ping", version=version - 1)
    await host.send("ping", version=version)
    assert host.received("table")[frames:] == [host.table]


async def test_who_is_connected_and_watching(party):
    host, guest = await party.gather(seated=2)
    watcher = await party.join()
    await host.until(lambda: host.table["watchers"] == [watcher.hello["player"]])
    await watcher.close()
    await guest.close()
    await host.until(lambda: not host.table["watchers"] and not host.seat(1)["connected"])
    assert host.seat(0)["connected"]
