"""What the server adds around the game, under both Daphne and uvicorn."""

import contextlib
import gzip
import json
import posixpath
import re
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from blackjack_site.serving.bundling import scripts_in
from harness.client import Player
from harness.site import ROOT, Site
from tests.launcher.web import fetch

LAN_URL = "http://192.168.0.7:8000"


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def served(request):
    with Site(server=request.param, env={"BLACKJACK_LAN_URL": LAN_URL}, allow_embedded_redis=True) as site:
        yield site
        assert site.stop() == 0
        assert not re.search(r"Traceback|Warning:", site.log)


def static_prefix(site):
    return re.search(r"/static/[0-9a-f]{12}/", fetch(site, "/").body.decode())[0]


def assert_same_but_for_comments(served, source):
    for got, written in zip(served.split("\n"), source.split("\n"), strict=True):
        if got != written:
            assert written.endswith(got)
            assert re.fullmatch(r" *(//.*|/?\*.*)", written.removesuffix(got))


def test_with_debug_off_every_asset_is_served_for_good(served):
    prefix = static_prefix(served)
    for file in (ROOT / "static").rglob("*.*"):
        if not file.name.endswith((".d.ts", ".DS_Store")):
            response = fetch(served, f"{prefix}{file.relative_to(ROOT / 'static')}")
            assert response.status == 200, file
            if (name := str(file.relative_to(ROOT / "static"))) in scripts_in([ROOT / "templates"]):
                assert response.body.decode().endswith(f'load("{name}");\n')
            elif file.suffix == ".css" and (parts := re.findall(r'@import "(.+)";', file.read_text())):
                folder = file.parent.relative_to(ROOT / "static")
                paths = (posixpath.normpath(f"{prefix}{folder}/{part}") for part in parts)
                assert response.body.split() == b"".join(fetch(served, path).body for path in paths).split()
            elif file.suffix in (".js", ".css"):
                assert_same_but_for_comments(response.body.decode(), file.read_text())
            else:
                assert response.body == file.read_bytes(), file
            assert "immutable" in response.headers["Cache-Control"]
            assert file.suffix != ".js" or "text/javascript" in response.headers["Content-Type"]
    assert fetch(served, f"{prefix}admin/css/base.css").status == 200
    assert "immutable" not in fetch(served, "/static/css/base.css").headers["Cache-Control"]
    assert b"DEBUG" not in fetch(served, "/no-such-page/").body


def test_static_files_are_all_that_the_data_folder_gives_away(served):
    for path in (
        "/static/../secret-key",
        "/static/%2e%2e/secret-key",
        f"{static_prefix(served)}../../secret-key",
    ):
        assert fetch(served, path).status == 404


def test_text_is_compressed(served):
    for path in ("/", "/catalog.js", f"{static_prefix(served)}css/base.css"):
        response = fetch(served, path, Accept_Encoding="gzip")
        assert len(response.body) < len(gzip.decompress(response.body)), path


def test_the_catalogue_is_ours_alone_and_follows_the_language(served):
    english, korean = (fetch(served, "/catalog.js", Accept_Language=code) for code in ("en", "ko"))
    assert json.dumps("내 차례").encode() in korean.body
    assert b"Choose a Date" not in korean.body
    assert (
        fetch(served, "/catalog.js", Accept_Language="ko", If_None_Match=korean.headers["ETag"]).status == 304
    )
    assert (
        fetch(served, "/catalog.js", Accept_Language="ko", If_None_Match=english.headers["ETag"]).status
        == 200
    )


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no-such-page/"])
def test_pages_may_load_nothing_from_elsewhere_and_run_one_inline_script(served, path):
    policy = fetch(served, path).headers["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert f"connect-src 'self' ws://127.0.0.1:{served.port};" in policy
    assert "unsafe" not in policy
    assert policy.count("'sha256-") == 1


def test_a_large_request_is_refused_before_its_body_is_sent(served):
    response = fetch(served, "/api/tables/", "POST", Content_Length=str(10**10))
    assert (response.status, json.loads(response.body)["error"]) == (413, "too_large")


def test_a_request_of_unstated_length_is_refused_once_it_is_too_long(served):
    with socket.create_connection(("127.0.0.1", served.port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/tables/ HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        connection.sendall(b"10001\r\n" + b" " * 0x10001)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_request_may_be_exactly_as_large_as_the_limit(served):
    player = Player(served.url)
    assert player.post("/api/tables/", b"{}".ljust(64 * 1024)).status == 201
    assert player.post("/api/tables/", b"{}".ljust(64 * 1024 + 1)).status == 413


async def test_a_huge_message_closes_the_socket(served):
    player = Player(served.url)
    async with await player.join(player.create_table()) as client:
        assert (await client.send_raw("x" * 64 * 1024, None))["error"] == "bad_message"
        with contextlib.suppress(ConnectionClosed):
            await client.connection.send("x" * (64 * 1024 + 1))
        await client.until(lambda: client.is_closed)
    assert client.connection.close_code == 1009


def test_a_foreign_host_is_refused_and_the_log_names_the_setting(served):
    assert fetch(served, "/", Host="stranger.example").status == 400
    assert re.search(r"stranger\.example.*BLACKJACK_PUBLIC_URL.*BLACKJACK_ALLOWED_HOSTS", served.log)
    assert fetch(served, "/healthz", Host="stranger.example").status == 200


def test_a_foreign_origin_is_refused_and_the_log_names_the_setting(served):
    assert Player(served.url).post("/api/tables/", headers={"Origin": "https://other.example"}).status == 403
    assert re.search(r"other\.example.*BLACKJACK_PUBLIC_URL", served.log)


def test_an_invite_made_on_localhost_holds_the_lan_address(served):
    assert Player(served.url).post("/api/tables/").json["url"].startswith(f"{LAN_URL}/t/")
    assert fetch(served, "/", Host="192.168.0.7:8000").status == 200
    assert re.search(f"{LAN_URL}/ on this network, or scan:\\s+█", served.log)


async def test_pages_and_sockets_add_nothing_to_the_log(served):
    before = served.log
    player = Player(served.url)
    player.get("/favicon.png")
    await (await player.connect("/ws/lobby/")).close()
    assert served.log == before
