import json
from contextlib import closing
from pathlib import Path

import pytest

from harness.client import Player, Socket
from harness.site import RedisServer, wait_for
from tests.release import snapshot

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "1.0.0"


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
async def test_a_hand_begun_under_a_release_is_finished_and_nothing_is_lost(folder):
    browser = json.loads((folder / "browser.json").read_text())
    code, last_frame = browser["code"], browser["frame"]
    with RedisServer() as redis, closing(snapshot.site_on(redis)) as site:
        snapshot.restore(folder, site, redis)
        site.start()
        player = Player(site.url)
        connection = await player.connect(f"/ws/tables/{code}/", {"Cookie": f"player={browser['cookie']}"})
        async with Socket(connection) as socket:
            await socket.until(lambda: socket.received("chat_history"))
            assert socket.received("chat_history")[0]["lines"][0]["text"] == "good evening"
            for field in ("round", "name", "commitment", "dealer"):
                assert socket.table[field] == last_frame[field]
            assert socket.seat(0)["prompt"] == last_frame["seats"][0]["prompt"]

            for seat, action in [(0, "double"), (0, "hit"), (0, "stand"), (1, "stand")]:
                await socket.act(seat, action)
            assert [seat["stack"] for seat in socket.table["seats"]] == [1_000_400, 999_800]

        wait_for(lambda: len(player.rounds(code)) == 3, "the rounds")
        nets = [[seat["net"] for seat in each["seats"]] for each in player.rounds(code)]
        assert nets == [[100, -200], [150, 0], [150, 0]]
        assert json.loads(site.manage("audit", "--json").stdout)["ok"]
        assert player.get(f"/t/{code}/rounds/1/").status == 200

        record = player.get("/me/data.json", {"Cookie": f"player={browser['cookie']}"}).json
        assert [(each["name"], each["net"]) for each in record["tables"]] == [("pobi", 400), ("김철수", -200)]
        assert [hand["round"] for hand in record["hands"]] == [1, 1, 2, 2, 3, 3, 3]
        profile = player.get("/me/", {"Cookie": f"player={browser['cookie']}"}).text
        assert "금요일" in profile
        assert "김철수" in profile
