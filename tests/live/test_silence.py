"""In this process, so that the 90 seconds can be shortened."""

import pytest
from channels.testing import WebsocketCommunicator

from tables import limits, routing
from tables.engine.rules import Rules
from tables.live import gateway, runtime


@pytest.fixture
def visit(client, redis_url):
    code = gateway.create_table(rules=Rules(), host=None).code
    cookie = client.get("/").cookies["player"].value
    headers = [
        (b"host", b"localhost"),
        (b"origin", b"http://localhost"),
        (b"cookie", f"player={cookie}".encode()),
    ]
    return f"/ws/tables/{code}/", headers


@pytest.mark.django_db(transaction=True)
async def test_a_silent_socket_is_closed(visit, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1)
    socket = WebsocketCommunicator(routing.application, *visit)
    try:
        await socket.connect(timeout=30)
        messages = [await socket.receive_output(timeout=30) for _ in range(3)]
        while messages[-1]["type"] != "websocket.close":
            messages.append(await socket.receive_output(timeout=30))
        await socket.disconnect()
    finally:
        await runtime.stop()
    assert messages[-1]["code"] == 4408
