"""Sockets that ask for changes only."""

import json

import pytest

from harness.client import Player, with_changes
from tables.engine import transitions, view
from tables.engine.commands import OPERATOR, Tick
from tables.engine.refusal import Refusal
from tables.live.delivery import frames
from tests.engine.test_properties import random_command, random_game


@pytest.mark.parametrize("seed", range(12))
def test_changes_add_up_to_the_same_table_as_whole_frames_whichever_worker_packs_them(seed):
    game, chance = random_game(seed)
    workers = [frames.Packer(), frames.Packer()]
    table, packed_frames = as_json(view.table_frame(game.table, [], 0)), 0
    for _ in range(300):
        command, player = (
            random_command(game, chance) if chance.random() < 0.9 else (Tick(0, 60_000), OPERATOR)
        )
        game.now += chance.choice([50, 50, 50, 20_000])
        try:
            transition = transitions.apply(game.table, command, player, game.now, game.new_seed)
        except Refusal:
            continue
        if transition.table is game.table:
            continue  # Nothing was due.
        frame = frames.unpack(chance.choice(workers).pack(game.table, transition, game.now))
        if chance.random() < 0.1:
            continue  # The commit failed, so this frame was never published.
        game.table, packed_frames = transition.table, packed_frames + 1
        table = with_changes(table, json.loads(frame.changes))
        assert table == json.loads(frame.text)
        assert table == as_json(view.table_frame(game.table, transition.events, game.now))
    assert packed_frames > 50


def as_json(frame):
    return json.loads(json.dumps(frame))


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
