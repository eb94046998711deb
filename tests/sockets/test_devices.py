"""One player's browsers at a live table."""

import pytest

from harness.client import Closed, Player


async def test_a_merged_browser_keeps_its_hand_its_table_and_its_mute(party):
    host, guest = await party.gather("KC 9H TD QC 9S 9D", seated=2)
    await host.do("mute", player=party.players[1].id, muted=True)
    await host.bet(0, 100)
    await guest.bet(1, 100)
    laptop = Player(party.url)
    party.players[1].become(laptop)
    await guest.until(lambda: guest.is_closed)

    for browser in (party.players[1], laptop):
        socket = await party.join(browser)
        await socket.until(lambda socket=socket: socket.seat(1)["player"] == laptop.id)
    await host.act(0, "stand")
    await socket.act(1, "stand")
    assert socket.seat(1)["stack"] == 999_900
    assert (await socket.send("chat", text="hello"))["error"] == "not_allowed"


async def test_signing_out_closes_the_other_browsers_socket_and_keeps_the_seat(party):
    [lost] = await party.gather()
    phone = Player(party.url)
    phone.become(party.players[0])
    kept = await party.join(phone)
    phone.post("/me/sign-out-others/")
    await lost.until(lambda: lost.is_closed)
    with pytest.raises(Closed):
        await party.join(party.players[0])
    await kept.do("set_table", name="Still mine")
    await kept.bet(0, 100)


async def test_a_merged_entrant_keeps_the_entry_and_the_hosting(site):
    phone, laptop, friend = (Player(site.url) for _ in range(3))
    code = phone.create_tournament()
    phone.enter(code, "pobi")
    friend.enter(code, "mina")
    phone.become(laptop)
    async with await laptop.follow(code) as socket:
        await socket.until(lambda: socket.table["entrants"][0]["player"] == laptop.id)
        await socket.do("start")
