import json
from contextlib import closing
from pathlib import Path

import pytest

from harness.client import Player, Socket
from harness.site import RedisServer, wait_for
from tests.release import game_night, snapshot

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


@pytest.fixture(params=[*(folder.name for folder in RELEASES[1:]), "this code"])
def folder_with_a_club(request, tmp_path):
    """The fixture that this code would leave is opened too, so that it is known to work before a release."""
    if request.param != "this code":
        return RELEASES[0].parent / request.param
    snapshot.make(tmp_path)
    return tmp_path


async def test_a_club_its_tournaments_and_its_members_devices_go_on_under_a_later_release(folder_with_a_club):
    folder = folder_with_a_club
    kept = json.loads((folder / "browser.json").read_text())["game_night"]
    with RedisServer() as redis, closing(snapshot.site_on(redis)) as site:
        snapshot.restore(folder, site, redis)
        site.start()
        owner, friend, phone = (
            game_night.returning(site, kept["cookies"][name]) for name in ("owner", "friend", "phone")
        )
        assert_includes(phone.get("/me/data.json").json["daily_tens"], kept["daily"])
        assert_includes(phone.get(f"/api/tournaments/{kept['finished']['code']}/").json, kept["finished"])

        async with await phone.join(kept["table"]) as socket:
            for action in ("split", "stand", "stand"):
                await socket.act(0, action)
            assert [seat["stack"] for seat in socket.table["seats"]] == [1260, 1100]

        entrants = (await game_night.finish_tournament([owner, friend], kept["running"]))["entrants"]
        own = entrants[0]
        first_round = wait_for(lambda: owner.rounds(own["table"]), "the rounds")[0]
        assert first_round["seats"][own["seat"]]["bet"] == game_night.SEALED_BET

        before = points_in(kept["season"])
        after = {each["name"]: before[each["name"]] + 3 - each["place"] for each in entrants}
        wait_for(lambda: points_in(phone.get(f"/api/clubs/{kept['club']}/").json) == after, "the points")

        recovered = Player(site.url)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        recovered.post("/link/", f"token={kept['recovery_token']}&confirm=".encode(), form)
        async with await recovered.join(kept["table"]) as socket:
            assert socket.hello["player"] == friend.id
        assert json.loads(site.manage("audit", "--json").stdout)["ok"]


def points_in(season):
    return {member["name"]: member["points"] for member in season["members"]}


def assert_includes(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_includes(now[name], value)
    elif isinstance(then, list):
        for each_now, each_then in zip(now, then, strict=True):
            assert_includes(each_now, each_then)
    else:
        assert now == then
