"""The admin of a real server, acting on players with real sockets."""

import asyncio
import json
import re
from urllib.parse import urlencode

import pytest

from harness.client import Player
from tests.admin.party import ROUND, form_of


def post(operator, path, **fields):
    response = operator.post(
        path, urlencode(fields).encode(), {"Content-Type": "application/x-www-form-urlencoded"}
    )
    assert response.status == 200
    return response


@pytest.fixture(scope="module")
def operator(site):
    name, password = site.create_admin()
    operator = Player(site.url)
    post(operator, "/admin/login/?next=/admin/", username=name, password=password)
    return operator


def admin_url(operator, code):
    return re.search(r"/admin/tables/table/\d+/", operator.get(f"/admin/tables/table/?q={code}").text)[0]


async def test_an_operators_changes_arrive_on_a_socket(site, operator):
    pobi = Player(site.url)
    code = pobi.create_table("TS 9C KS TC", rules={"starting_stack": 1000})
    url = admin_url(operator, code)
    async with await pobi.join(code) as socket:
        await socket.do("sit", name="pobi")
        await socket.bet(0, 100)

        post(operator, f"{url}change/", **form_of(operator.get(f"{url}change/")) | {"name": "새 이름"})
        await socket.until(lambda: socket.table["name"] == "새 이름")

        post(operator, f"{url}control/announce/", text="Back in five")
        await socket.until(lambda: socket.received("notice"))
        assert socket.received("notice")[0]["text"] == "Back in five"

        post(operator, f"{url}control/void/", round=1)
        await socket.until(lambda: socket.table["voided"])
        assert socket.seat(0)["stack"] == 1000

        post(operator, f"{url}delete/", post="yes")
        await socket.until(lambda: socket.is_closed)
        assert socket.connection.close_code == 4404


async def test_the_audit_finds_nothing_while_games_run(site):
    async def play_until_done(socket, audit):
        await socket.do("sit", name="pobi")
        while not audit.done():
            await socket.bet(0, 10)
            if socket.seat(0)["prompt"]:
                await socket.act(0, "stand")
            await asyncio.sleep(0.01)

    pobi = Player(site.url)
    code = pobi.create_table(ROUND)
    async with await pobi.join(code) as socket:
        audit = asyncio.create_task(asyncio.to_thread(site.manage, "audit", code, "--json"))
        await play_until_done(socket, audit)
    report = json.loads(audit.result().stdout)
    assert (report["discrepancies"], report["live_tables"]) == ([], 1)
