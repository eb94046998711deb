import asyncio
import json

from harness.client import Player


async def test_chat_reaches_everyone_and_those_who_join_later(party):
    host, guest = await party.gather(seated=2)
    await host.do("chat", text=" <b>안녕</b>\n")
    await guest.do("react", emoji="🔥")
    await guest.until(lambda: guest.received("chat"))
    await host.until(lambda: host.received("reaction"))
    assert [(line["name"], line["text"]) for line in guest.received("chat")] == [("pobi", "<b>안녕</b>")]
    assert host.received("reaction")[0].items() >= {"name": "jason", "emoji": "🔥"}.items()

    for number in range(55):
        await host.do("chat", text=str(number))
    late = await party.join()
    await late.until(lambda: late.received("chat_history"))
    assert [line["text"] for line in late.received("chat_history")[0]["lines"]] == [
        str(n) for n in range(5, 55)
    ]


async def test_a_muted_player_and_an_overlong_line_are_refused(party):
    host, guest = await party.gather(seated=2)
    await host.do("mute", player=guest.hello["player"], muted=True)
    assert (await guest.send("chat", text="hey"))["error"] == "not_allowed"
    assert (await guest.send("react", emoji="🔥"))["error"] == "not_allowed"
    assert (await host.send("chat", text="x" * 301))["error"] == "bad_message"
    assert (await host.send("react", emoji="<img>"))["error"] == "bad_message"


async def test_a_hint_values_each_offered_action_unless_hints_are_off(party):
    (host,) = await party.gather("5C TD 6C 3D 9C 9D " * 2)
    await host.bet(0, 10)
    question = {"seat": 0, "prompt": host.seat(0)["prompt"]}
    hint = await host.do("hint", **question)
    assert (hint["best"], list(hint["values"])) == ("double", host.seat(0)["actions"])
    assert round(hint["values"]["double"], 6) == 0.711956
    assert (await (await party.join()).send("hint", **question))["error"] == "not_your_seat"

    await host.act(0, "double")
    await host.do("set_rules", rules={"hints": False})
    await host.bet(0, 10)
    assert (await host.send("hint", **question))["error"] == "stale"
    assert (await host.send("hint", seat=0, prompt=host.seat(0)["prompt"]))["error"] == "not_allowed"


async def test_a_bot_bets_after_a_person_and_plays_the_strategy(party):
    (host,) = await party.gather("KC 5H TD QC 6H 6D 9C KD")
    await host.do("add_bot")
    await host.bet(0, 10)
    await host.act(0, "stand")
    await host.until(lambda: host.table["result"])
    (hand,) = host.table["result"]["seats"][1]["hands"]
    assert (host.seat(1)["bot"], hand["doubled"], hand["net"]) == (True, True, 20_000)


async def test_the_strategy_plays_a_timed_out_hand_without_doubling(party):
    (host,) = await party.gather("5C TD 6C 6D 9C KD", turn_seconds=3)
    await host.do("set_autoplay", seat=0, enabled=True)
    await host.bet(0, 10)
    await host.until(lambda: host.table["result"])
    (hand,) = host.table["result"]["seats"][0]["hands"]
    assert (hand["cards"], hand["stake"], host.seat(0)["away"]) == (["5C", "6C", "9C"], 10, True)


async def test_the_lobby_follows_listed_tables_only(party):
    (host,) = await party.gather(name="secret")
    async with await Player(party.url).connect("/ws/lobby/") as lobby, asyncio.timeout(30):

        async def our_line():
            return next(
                (line for line in json.loads(await lobby.recv())["tables"] if line["code"] == party.code),
                None,
            )

        assert await our_line() is None
        await host.do("set_table", name="open house", listed=True)
        while not (line := await our_line()):
            pass
        assert (line["name"], line["seats_taken"], line["preset"]) == ("open house", 1, "house")
        await host.do("close")
        while await our_line():
            pass
