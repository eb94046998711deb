"""Hints, the count and reviews, which only the player who asks is sent."""

import asyncio

import pytest

from harness.client import Player
from harness.site import Site, wait_for
from tables.engine.rules import PRESETS
from tables.live.coach_process import CoachProcess

LOW_ROUND = "5S 5C 4H 4D 4C 4S "  # the player stands on 9, and the dealer draws to 17


async def hint(socket, **fields):
    return await socket.do("hint", seat=0, prompt=socket.seat(0)["prompt"], **fields)


async def test_a_counting_hint_knows_the_earlier_rounds_and_not_the_hole_card(party):
    [socket] = await party.gather(LOW_ROUND + "TS 2C 6H KD", preset="casino", surrender=False)
    await socket.bet(0, 10)
    await socket.act(0, "stand")
    assert (await socket.do("count"))["running_count"] == 6
    await socket.bet(0, 10)
    version, plain, counting = socket.table["version"], await hint(socket), await hint(socket, counting=True)
    assert (plain["best"], plain["chart_note"], "running_count" in plain) == ("hit", "", False)
    assert (counting["best"], counting["running_count"]) == ("stand", 5)
    assert counting["true_count"] == pytest.approx(5 * 52 / (312 - 9))
    assert "left in the shoe change the answer to Stand" in counting["chart_note"]
    assert counting["version"] == version, "nobody else can tell that a hint was asked for"


async def test_a_hint_marks_its_move_even_after_a_restart():
    with Site() as site:
        player = Player(site.url, language="ko")
        code = player.create_table("2S TC 3H 9D 4C")
        async with await player.join(code) as socket:
            await socket.do("sit", name="pobi")
            await socket.bet(0, 10)
            assert "버스트" in (await hint(socket))["why"]
        site.restart()
        async with await player.join(code) as socket:
            await socket.act(0, "hit")
            await socket.act(0, "stand")
        wait_for(lambda: player.rounds(code), "the round")
        assert [each.get("hinted") for each in player.rounds(code)[0]["decisions"]] == [True, None]


@pytest.mark.parametrize("hints", [True, False])
async def test_a_review_goes_to_the_player_alone_and_only_where_hints_are_allowed(party, hints):
    player, friend = await party.gather("TS 9S 9C KH 9H 7D 5C 5D", seated=2, hints=hints)
    await player.bet(0, 10)
    await friend.bet(1, 10)
    await party.catch_up()
    await player.do("act", seat=0, prompt=player.seat(0)["prompt"], action="hit", review=True)
    if hints:
        await player.until(lambda: player.received("review"))
    await friend.act(1, "stand")
    await party.catch_up()
    reviews = [(each["action"], each["best"], each["defence"]) for each in player.received("review")]
    assert (reviews, friend.received("review")) == ([("hit", "stand", None)] * hints, [])
    assert (await player.send("count"))["ok"] == hints


async def test_requests_for_one_strategy_share_one_computation():
    coach = CoachProcess()
    try:
        # More than the queue would take, if each had a place in it.
        requests = [asyncio.ensure_future(coach.strategy(PRESETS["simple"])) for _ in range(30)]
        await asyncio.sleep(0)
        requests.pop(0).cancel()
        assert len({id(strategy) for strategy in await asyncio.gather(*requests)}) == 1
    finally:
        coach.close()
