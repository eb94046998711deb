"""Sockets that ask for changes only."""

import itertools
import json

import pytest

from harness.client import Player, with_changes
from tables.engine.refusal import Refusal
from tables.live.delivery import changes
from tests.engine.test_properties import random_command, random_game


@pytest.mark.parametrize("seed", range(12))
def test_changes_add_up_to_the_same_table_as_whole_frames(seed):
    game, chance = random_game(seed)
    for _ in range(200):
        game.now += 50
        try:
            game.do(*random_command(game, chance))
        except Refusal:
            game.wait(chance.choice([0, 45]))
    texts = list({frame["version"]: json.dumps(frame) for frame in game.frames}.values())
    table = json.loads(texts[0])
    for earlier, text in itertools.pairwise(texts):
        table = with_changes(table, json.loads(changes.between(earlier, text)))
        assert table == json.loads(text)
    assert len(texts) > 50


async def test_only_a_socket_that_asks_gets_changes_and_a_whole_frame_on_joining_and_on_request(site):
    player = Player(site.url)
    code = player.create_table("TH 9C TS 8D")
    async with await player.join(code, changes=True) as light, await player.join(code) as whole:
        await whole.do("sit", name="pobi")
        await whole.bet(0, 10)
        await whole.act(0, "stand")
        await light.reach(whole.table["version"])
        assert light.table == whole.table
        assert (len(light.received("table")), len(light.received("changes"))) == (1, 4)
        assert whole.received("changes") == []

        await light.do("ping", version=light.table["version"] - 1)
        await light.until(lambda: len(light.received("table")) == 2)
        assert light.received("table")[-1] == whole.table
