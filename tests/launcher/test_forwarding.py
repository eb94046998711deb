from ipaddress import ip_network

import pytest

from blackjack_site.serving.proxies import trust_proxies


async def seen(peer, kind="http", **headers):
    scopes = []

    async def inner(scope, receive, send):
        scopes.append(scope)

    encoded = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    application = trust_proxies(inner, [ip_network("10.0.0.0/8")], "https://cards.example")
    await application({"type": kind, "client": [peer, 1], "scheme": "http", "headers": encoded}, None, None)
    return scopes[0]["client"][0], scopes[0]["scheme"]


@pytest.mark.parametrize(
    ("forwarded_for", "client"),
    [
        ("203.0.113.5", "203.0.113.5"),
        ("203.0.113.5, 10.0.0.2", "203.0.113.5"),
        ("198.51.100.1, 203.0.113.5", "203.0.113.5"),
        ("10.0.0.3, 203.0.113.5", "203.0.113.5"),
        ("2001:db8::1", "2001:db8::1"),
        ("203.0.113.5, unknown", "10.0.0.1"),
        ("", "10.0.0.1"),
    ],
)
async def test_the_client_is_the_last_address_that_a_trusted_proxy_vouches_for(forwarded_for, client):
    assert await seen("10.0.0.1", x_forwarded_for=forwarded_for) == (client, "http")


async def test_a_stranger_is_not_believed_and_the_log_says_so(caplog):
    claims = {"x_forwarded_for": "198.51.100.1", "x_forwarded_proto": "https"}
    assert await seen("203.0.113.5", **claims) == ("203.0.113.5", "http")
    assert "BLACKJACK_TRUSTED_PROXIES" in caplog.text


async def test_the_scheme_is_the_proxys():
    assert await seen("::ffff:10.0.0.1", x_forwarded_proto="https") == ("10.0.0.1", "https")
    assert await seen("10.0.0.1", "websocket", x_forwarded_proto="https") == ("10.0.0.1", "wss")
    assert await seen("10.0.0.1", x_forwarded_proto="http", host="cards.example") == ("10.0.0.1", "http")


async def test_a_tunnel_that_names_no_scheme_is_not_redirected_for_ever():
    assert await seen("10.0.0.1", host="cards.example") == ("10.0.0.1", "https")
