"""Visitors who stop reading a download, or stop in the middle of a request."""

import contextlib
import re
import socket

import psutil
import pytest

from blackjack_site.serving import downloads, handler
from harness.client import Player
from harness.site import Site, wait_for
from tests.faults import patching, scenes

SHORT = {"IDLE_HTTP_SECONDS": 3, "CLOSING_SECONDS": 1, "DOWNLOAD_SECONDS": 6, "DOWNLOAD_QUEUE_SECONDS": 1}
COPIES_OF_AN_ENTRY = 1_000_000


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, tmp_path_factory):
    env = patching.with_timeouts(tmp_path_factory.mktemp("patch"), **SHORT)
    with Site(server=request.param, env=env) as running:
        yield running


def send(site, text):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.settimeout(30)
    client.connect(("127.0.0.1", site.port))
    client.sendall(text.encode())
    return client


def wait_until_dropped(site, clients):
    ports = {client.getsockname()[1] for client in clients}
    worker = psutil.Process(site.worker_pids[0])
    wait_for(
        lambda: not any(each.raddr and each.raddr.port in ports for each in worker.net_connections()),
        "the drop",
    )


def enlarge_ledger(site):
    with scenes.sqlite(site) as database:
        names = [
            row[1] for row in database.execute("PRAGMA table_info(tables_ledgerentry)") if row[1] != "id"
        ]
        values = ", ".join("n" if name == "version" else f'"{name}"' for name in names)
        database.execute(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
            f" INSERT INTO tables_ledgerentry ({', '.join(names)})"
            f" SELECT {values} FROM numbers, tables_ledgerentry",
            [COPIES_OF_AN_ENTRY],
        )


async def test_stalled_downloads_leave_the_pages_alone_and_are_cut_off(site):
    scene, table = await scenes.seated(site)
    await table.close()
    await scenes.all_recorded(site)
    path = f"/t/{scene.code}/ledger.csv"
    with send(site, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n") as client:
        assert re.search(rb"(?i)cache-control: .*(no-cache|no-store)", client.recv(1024))
    enlarge_ledger(site)

    with contextlib.ExitStack() as stack:
        request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        clients = [stack.enter_context(send(site, request)) for _ in range(handler.MAX_REQUESTS_AT_ONCE)]
        assert Player(site.url).get("/").status == 200
        statuses = [client.recv(12)[-3:] for client in clients]
        assert (statuses.count(b"200"), set(statuses)) == (downloads.AT_ONCE, {b"200", b"429"})
        wait_until_dropped(site, clients)
    assert scene.player.get("/me/data.json").status == 200


def test_requests_that_are_never_finished_are_dropped(site):
    beginnings = [
        "",
        "GET / HTTP/1.1\r\nHost: loc",
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nabc",
    ]
    with contextlib.ExitStack() as stack:
        for client in [stack.enter_context(send(site, text)) for text in beginnings]:
            with contextlib.suppress(ConnectionResetError):
                assert client.recv(100) == b""
