"""The documented settings, as a proxy that holds the certificate would exercise them."""

import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from harness.site import Site
from tests.launcher.web import cookie_header, fetch

HOST = "cards.example:8443"
ORIGIN = f"https://{HOST}"
PROXIED = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.5"}


@pytest.fixture(scope="module")
def public():
    with Site(env={"BLACKJACK_PUBLIC_URL": ORIGIN}, allow_embedded_redis=True) as site:
        yield site


def create_table(site, lobby, origin, **headers):
    credentials = {"Cookie": cookie_header(lobby), "X-CSRFToken": lobby.cookies["csrftoken"].value}
    return fetch(site, "/api/tables/", "POST", "{}", Origin=origin, **{**PROXIED, **credentials, **headers})


def test_the_deployment_check_is_clean(public):
    assert "no issues" in public.manage("check", "--deploy", "--fail-level=WARNING").stdout


def test_cookies_and_browsers_stay_on_tls(public):
    lobby = fetch(public, "/", **PROXIED)
    secure = sorted(
        (name.partition("_")[0], bool(cookie["secure"])) for name, cookie in lobby.cookies.items()
    )
    assert secure == [("csrftoken", True), ("player", True), ("player", True)]
    assert "max-age" in lobby.headers["Strict-Transport-Security"]
    assert f"wss://{HOST}" in lobby.headers["Content-Security-Policy"]
    assert fetch(public, "/t/abc/").headers["Location"] == f"{ORIGIN}/t/abc/"


@pytest.mark.parametrize("host", [HOST, "cards.example", "127.0.0.1:8000"])
def test_a_form_works_whatever_host_the_proxy_sends_and_only_from_our_origin(public, host):
    lobby = fetch(public, "/", **PROXIED)
    assert json.loads(create_table(public, lobby, ORIGIN, Host=host).body)["url"].startswith(f"{ORIGIN}/t/")
    assert create_table(public, lobby, "https://other.example", Host=host).status == 403


async def test_a_socket_works_and_only_from_our_origin(public):
    lobby = fetch(public, "/", **PROXIED)
    code = json.loads(create_table(public, lobby, ORIGIN).body)["code"]
    url = f"ws://{HOST}/ws/tables/{code}/"
    headers = {"Cookie": cookie_header(lobby), "X-Forwarded-Proto": "https"}
    route = {"host": "127.0.0.1", "port": public.port, "proxy": None, "additional_headers": headers}
    async with connect(url, origin=ORIGIN, **route) as socket:
        assert json.loads(await socket.recv())["type"] == "hello"
    with pytest.raises(InvalidStatus, match="403"):
        await connect(url, origin="https://other.example", **route)
