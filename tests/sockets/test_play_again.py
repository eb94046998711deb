"""From a closed table to the next, over real sockets."""

import asyncio

from harness.client import Player
from harness.site import wait_for


async def test_friends_who_ask_at_once_meet_at_one_fresh_table(site, party):
    host, friend = await party.gather(seated=2, name="Friday", turns="together", min_bet=5)
    # A face that nobody chose comes from the random player id, and could be the one that the friend chooses.
    await host.do("set_profile", seat=0, face="mint cat")
    await friend.do("set_profile", seat=1, face="lime gem")
    await friend.do("set_autoplay", seat=1, enabled=True)
    await host.do("add_bot", seat=5)
    again = f"/api/tables/{party.code}/play-again/"
    assert party.players[0].post(again).status == 403
    await host.do("close")
    assert Player(site.url).post(again).status == 403

    asking = [asyncio.to_thread(player.post, again) for player in party.players * 2]
    [code] = {answer.json["code"] for answer in await asyncio.gather(*asking)}
    await friend.until(lambda: friend.table["playing_again"])
    assert friend.events("playing_again")[0] == {"type": "playing_again", "code": code}
    async with await party.players[1].join(code) as fresh:
        table = fresh.table
        assert (table["name"], table["opening"], table["owner"]) == (
            "Friday",
            "gathering",
            host.hello["player"],
        )
        assert [(seat["seat"], seat["name"]) for seat in table["seats"]] == [
            (0, "pobi"),
            (1, "jason"),
            (5, "Clover"),
        ]
        assert [seat["face"] for seat in table["seats"][:2]] == ["mint cat", "lime gem"]
        assert fresh.hello["rules"] == host.hello["rules"]
        assert [seat["autoplay"] for seat in table["seats"][:2]] == [False, True]
    assert Player(site.url).post(again).json["code"] == code
    wait_for(
        lambda: '["jason", "lime gem"]' in party.players[1].get(f"/t/{code}/").text, "the remembered face"
    )


async def test_a_face_must_be_one_of_ours(party):
    [host] = await party.gather()
    assert (await host.send("set_profile", seat=0, face="gold robot"))["error"] == "bad_message"


async def test_a_guest_who_goes_first_only_stands_in_for_an_owner_who_is_elsewhere(party):
    host, friend = await party.gather(seated=2)
    await host.do("add_bot")
    await host.do("close")
    await host.close()
    await friend.until(lambda: host.hello["player"] not in friend.table["watchers"])
    code = party.players[1].post(f"/api/tables/{party.code}/play-again/").json["code"]
    async with await party.players[1].join(code) as guest:
        assert (guest.table["host"], guest.table["owner"]) == (guest.hello["player"], host.hello["player"])
        refused = party.players[1].post(f"/api/tables/{code}/tournament/")
        assert (refused.status, refused.json["message"]) == (403, "Only the table's owner can do that.")
        async with await party.players[0].join(code) as owner:
            assert owner.table["host"] == host.hello["player"]


async def test_a_barred_player_is_told_why_they_cannot_start_the_next_table(party):
    host, friend = await party.gather(seated=2)
    await host.do("remove", player=friend.hello["player"], bar=True)
    await host.do("close")
    refused = party.players[1].post(f"/api/tables/{party.code}/play-again/")
    assert (refused.status, refused.json["message"]) == (403, "You are barred from this table.")
