"""Tournaments of one table, over real HTTP and sockets. tests/faults has those with heats."""

import asyncio
import json
import re
from contextlib import AsyncExitStack

import pytest

from harness.client import Player, Socket
from harness.entrant import Entrant

NAMES = ["pobi", "jason", "김철수"]


class Gathering:
    """Three entrants. The first hosts."""

    def __init__(self, url, sockets):
        self.players = [Player(url) for _ in NAMES]
        self.host = self.players[0]
        self.code = self.host.create_tournament(
            name="Friday", rounds=3, rules={"bet_seconds": 300, "turn_seconds": 300}
        )
        self.api = f"/api/tournaments/{self.code}/"
        self._sockets = sockets
        for player, name in zip(self.players, NAMES, strict=True):
            player.enter(self.code, name)

    async def keep(self, opening):
        return await self._sockets.enter_async_context(await opening)

    async def start(self):
        """Each entrant's socket at the table, and their seat."""
        entrants = self.host.post(f"{self.api}start/").json["entrants"]
        self.table = entrants[0]["table"]
        return [
            (await self.keep(player.join(self.table)), entrant["seat"])
            for player, entrant in zip(self.players, entrants, strict=True)
        ]


@pytest.fixture
async def cup(site):
    async with AsyncExitStack() as sockets:
        yield Gathering(site.url, sockets)


async def test_from_the_link_to_the_places_and_a_rematch(site, cup):
    shown = cup.host.get(cup.api).json
    assert shown["phase"] == "gathering"
    assert [
        (each["player"], each["name"], each["bot"], each["table"], each["seat"], each["stack"], each["place"])
        for each in shown["entrants"]
    ] == [
        (player.id, name, False, None, None, 10_000, None)
        for player, name in zip(cup.players, NAMES, strict=True)
    ]
    assert cup.host.post(f"{cup.api}rematch/").status == 403

    starts = await asyncio.gather(*(asyncio.to_thread(cup.host.post, f"{cup.api}start/") for _ in range(3)))
    [table] = {entrant["table"] for answer in starts for entrant in answer.json["entrants"]}
    assert f'data-code="{table}"' in cup.players[1].get(f"/tournaments/{cup.code.lower()}/").text
    assert (
        f'data-code="{cup.code}"'
        in Player(site.url).get(f"/join/?code={site.url}/tournaments/{cup.code}/").text
    )
    await asyncio.gather(*(Entrant(player, cup.code, player.id).play() for player in cup.players))

    entrants = cup.host.get(cup.api).json["entrants"]
    by_place = sorted(entrants, key=lambda entrant: entrant["place"])
    assert [entrant["place"] for entrant in by_place] == [1, 2, 3]
    for entrant in entrants:
        nets = [
            seat["net"]
            for each in cup.host.rounds(table)
            for seat in each["seats"]
            if seat["seat"] == entrant["seat"]
        ]
        assert entrant["stack"] == 10_000 + sum(nets)
    preview = f'og:description" content="{by_place[0]["name"]} won this blackjack tournament of 3 players'
    assert preview in Player(site.url).get(f"/tournaments/{cup.code}/").text
    assert cup.code in cup.players[2].get("/").text
    assert table not in cup.players[2].get("/").text

    assert Player(site.url).post(f"{cup.api}rematch/").status == 403
    asking = [asyncio.to_thread(player.post, f"{cup.api}rematch/") for player in cup.players[1:] * 2]
    [rematch] = {answer.json["code"] for answer in await asyncio.gather(*asking)}
    again = cup.host.get(f"/api/tournaments/{rematch}/").json
    assert (again["name"], again["rounds"], again["owner"]) == ("Friday", 3, cup.host.id)
    assert {entrant["name"] for entrant in again["entrants"]} == set(NAMES[1:])


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"rounds": 2}, "bad_rules"),
        ({"rounds": 51}, "bad_rules"),
        ({"rounds": "12"}, "bad_message"),
        ({"rules": {"turn_seconds": 0}}, "bad_rules"),
        ({"preset": "poker"}, "bad_rules"),
        ({"name": "x" * 41}, "bad_name"),
        (b"[", "bad_message"),
    ],
)
def test_a_bad_tournament_is_refused(site, body, reason):
    answer = Player(site.url).post("/api/tournaments/", body)
    assert (answer.status, answer.json["error"], answer.json["reason"]) == (400, "bad_request", reason)


async def test_refusals_say_why_in_the_callers_language(site, cup):
    late = Player(site.url, "ko")
    taken = late.post(f"{cup.api}entrants/", {"name": "POBI"})
    assert (taken.status, taken.json["message"]) == (400, "이 토너먼트에 같은 이름이 이미 있습니다.")
    assert late.post(f"{cup.api}entrants/", {}).status == 400
    assert late.post(f"{cup.api}start/").status == 403
    assert late.post(f"/api/tournaments/{late.create_tournament()}/start/").status == 403
    for code in ("0" * 12, "nonsense"):
        assert late.get(f"/api/tournaments/{code}/").json["error"] == "not_found"
        assert late.get(f"/tournaments/{code}/").status == 404

    [(host, _), *_] = await cup.start()
    assert late.post(f"{cup.api}entrants/", {"name": "mina"}).status == 403
    for kind in ("close", "set_rules", "pause"):
        assert (await host.send(kind))["error"] == "not_allowed"
    assert cup.host.post(f"/api/tables/{cup.table}/tournament/").status == 403


def without_counters(text):
    return re.sub(r'"(version|now)": ?\d+|value="[A-Za-z0-9]{64}"|"connected": ?\[.*?\]', "", text)


async def test_nobody_else_receives_anything_that_depends_on_a_sealed_amount(site, cup):
    (owner, seat), (rival, _), _ = await cup.start()
    stranger = Player(site.url)
    watcher = await cup.keep(stranger.join(cup.table))
    follower = await cup.keep(stranger.follow(cup.code))
    own_tv = Socket(await cup.host.connect(f"/ws/tables/{cup.table}/?screen=tv"))
    pages = [
        f"/t/{cup.table}/{page}"
        for page in ("", "tv/", "rules/", "recap/", "rounds/", "shoes/", "ledger.csv")
    ]
    pages += [
        f"/api/tables/{cup.table}/rounds/",
        cup.api,
        f"/tournaments/{cup.code}/",
        f"/tournaments/{cup.code}/tv/",
    ]
    others = [rival, watcher, own_tv]

    async def received_with(amount):
        version = (await owner.bet(seat, amount))["version"]
        for socket in others:
            await socket.reach(version)
        sent = [json.dumps(socket.table) for socket in (*others, follower)]
        return [without_counters(text) for text in (*sent, *(stranger.get(page).text for page in pages))]

    async with own_tv:
        await own_tv.until(lambda: own_tv.table)
        async with asyncio.timeout(30):
            while "buy_in" not in stranger.get(pages[6]).text.lower().replace("-", "_").replace(" ", "_"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert await received_with(100) == await received_with(4321)
    assert {message["type"] for socket in others for message in socket.messages} <= {
        "hello",
        "table",
        "chat_history",
        "reply",
    }

    reloaded = await cup.keep(cup.host.join(cup.table))
    assert reloaded.received("sealed_bet")[0] == {
        "type": "sealed_bet",
        "version": reloaded.received("table")[0]["version"],
        "seat": seat,
        "amount": 4321,
    }


async def test_chat_spans_the_gathering_and_the_tables(site, cup):
    hosting = await cup.keep(cup.host.follow(cup.code))
    await hosting.do("chat", text="welcome")
    _, (friend, _), _ = await cup.start()
    await friend.until(lambda: friend.received("chat_history"))
    assert [line["text"] for line in friend.received("chat_history")[0]["lines"]] == ["welcome"]

    guest = await cup.keep(Player(site.url).follow(cup.code))
    await guest.do("watch", name="mina")
    await guest.do("chat", text="good luck")
    await friend.do("chat", text="thanks")
    for socket in (friend, hosting):
        await socket.until(
            lambda socket=socket: {"mina", "jason"} <= {line["name"] for line in socket.received("chat")}
        )
    await hosting.do("mute", player=cup.players[1].id, muted=True)
    assert (await friend.send("chat", text="again"))["error"] == "not_allowed"
    assert (await friend.send("react", emoji="👍"))["error"] == "not_allowed"


async def test_the_host_pauses_removes_and_cancels_at_the_tables(cup):
    hosting, following = [await cup.keep(player.follow(cup.code)) for player in cup.players[:2]]
    _, (friend, seat), _ = await cup.start()
    assert (await following.send("pause"))["error"] == "not_allowed"
    await hosting.do("pause")
    assert (await friend.send("bet", seat=seat, round=1, amount=100))["error"] == "not_allowed"
    await hosting.do("resume")
    await friend.bet(seat, 100)

    await hosting.do("remove", player=cup.players[2].id)
    await friend.until(lambda: len(friend.table["seats"]) == 2)
    await hosting.do("cancel")
    await friend.until(lambda: friend.table["closed"])
    await following.until(lambda: following.table["phase"] == "cancelled")
    assert [(each["place"], each["removed"]) for each in following.table["entrants"]] == [
        (None, False),
        (None, False),
        (None, True),
    ]


async def test_an_entrant_moves_to_another_device_with_their_sealed_bet(site, cup):
    _, (friend, seat), _ = await cup.start()
    await friend.bet(seat, 700)
    link = cup.players[1].post(f"/api/tables/{cup.table}/move-links/").json["url"]
    phone = Player(site.url)
    assert phone.post(link.removeprefix(site.url)).status == 200
    moved = await cup.keep(phone.join(cup.table))
    assert moved.received("sealed_bet")[0]["amount"] == 700
    assert cup.host.get(cup.api).json["entrants"][1]["player"] == phone.id


async def test_a_tables_host_starts_one_for_everyone_present(party):
    host, friend = await party.gather("KS KD 9C KH QD 8D", seated=2, preset="casino", name="Friday")
    await friend.do("sit", name="sibling")
    watcher = await party.join()
    await watcher.do("watch", name="mina")
    await host.do("add_bot")
    await host.do("mute", player=party.players[1].id, muted=True)
    pest = await party.join()
    await pest.do("sit", name="pest")
    await host.do("remove", player=party.players[-1].id, bar=True)
    url = f"/api/tables/{party.code}/tournament/"
    assert party.players[1].post(url).status == 403
    await host.bet(0, 100)
    await host.do("deal_now", round=1)
    assert party.players[0].post(url).json["message"] == "Finish this round first."
    await host.do("close")

    answers = await asyncio.gather(*(asyncio.to_thread(party.players[0].post, url) for _ in range(2)))
    [code] = {answer.json["code"] for answer in answers}
    await watcher.until(lambda: watcher.table["adjourned_to"] == code)
    shown = party.players[0].get(f"/api/tournaments/{code}/").json
    assert (shown["name"], shown["preset"], shown["rules"]["starting_stack"]) == ("Friday", "casino", 10_000)
    assert [entrant["name"] for entrant in shown["entrants"]] == ["pobi", "jason", "mina"]
    assert (shown["muted"], [each["name"] for each in shown["barred"]]) == ([party.players[1].id], ["pest"])


async def test_a_seated_or_queued_player_is_entered_from_a_table_even_while_offline(party):
    host, friend = await party.gather("", seated=2)
    await host.do("set_rules", rules={"seats": 2})
    waiting = await Player(party.players[0].url).join(party.code)
    await waiting.do("watch", name="mina", queue=True)
    await waiting.close()
    await host.until(lambda: host.table["guests"] and not host.table["watchers"])
    await friend.close()
    await host.until(lambda: not host.table["seats"][1]["connected"])
    code = party.players[0].post(f"/api/tables/{party.code}/tournament/").json["code"]
    shown = party.players[0].get(f"/api/tournaments/{code}/").json
    assert [entrant["name"] for entrant in shown["entrants"]] == ["pobi", "jason", "mina"]
