import socket as sockets

import pytest

from harness.client import Player
from harness.site import Site
from tables import limits
from tests.faults import scenes


@pytest.fixture(params=["daphne", "uvicorn"])
def site(request):
    with Site(server=request.param) as running:
        yield running


async def test_a_client_that_never_reads_holds_up_nobody_and_is_dropped(site):
    scene, socket = await scenes.seated(site)
    for number in range(1, 7):
        await socket.do("sit", name=f"{'김' * 9}{number}")
    sleeper, narrow = Player(site.url), sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", site.port))
    stalled = await sleeper.connect(f"/ws/tables/{scene.code}/", sock=narrow, proxy=None)
    stalled.transport.pause_reading()
    async with socket:
        await socket.until(lambda: socket.table["watchers"] == [sleeper.id])

        for amount in range(1, limits.UNREAD_FRAMES + 50):
            await socket.bet(0, amount)

        await socket.until(lambda: socket.table["watchers"] == [])
    stalled.transport.abort()
    async with await sleeper.join(scene.code) as awake:
        assert awake.seat(0)["bet"] == amount
    assert "Traceback" not in site.log
