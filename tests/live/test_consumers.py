"""The consumers' life cycle, through Channels' `WebsocketCommunicator` on a real Redis and database.

They run in this process, so that a test can shorten a limit or cancel a consumer.
"""

import asyncio
import json
from contextlib import suppress

import pytest
from channels.testing import WebsocketCommunicator

from tables import limits, routing
from tables.consumers import base
from tables.consumers.table import TableConsumer
from tables.engine.rules import Rules
from tables.live import gateway, runtime

pytestmark = pytest.mark.django_db(transaction=True)

WAIT_SECONDS = 30


@pytest.fixture
def code(redis_url):
    return gateway.create_table(rules=Rules(), host=None, name="Friday", listed=True).code


@pytest.fixture
def cookie(client):
    return client.get("/").cookies["player"].value


@pytest.fixture
async def socket_to(code, cookie):
    """Makes communicators, which have a player's cookie and go to the table unless told otherwise."""
    made = []

    def make(path=f"/ws/tables/{code}/", origin="http://localhost", cookie=cookie):
        headers = {"host": "localhost", "origin": origin, "cookie": f"player={cookie}"}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        made.append(WebsocketCommunicator(routing.application, path, encoded))
        return made[-1]

    yield make
    for socket in made:
        if not socket.future.done():
            await socket.disconnect(timeout=WAIT_SECONDS)
    await runtime.stop()


@pytest.fixture
def disconnects(monkeypatch):
    """The close code of each call to `TableConsumer.disconnect`."""
    codes, disconnect = [], TableConsumer.disconnect

    async def noting(self, code):
        codes.append(code)
        await disconnect(self, code)

    monkeypatch.setattr(TableConsumer, "disconnect", noting)
    return codes


async def opened(socket):
    accepted, _ = await socket.connect(timeout=WAIT_SECONDS)
    assert accepted
    return socket


async def next_of_type(socket, kind):
    while (message := await socket.receive_json_from(timeout=WAIT_SECONDS))["type"] != kind:
        pass
    return message


async def close_code(socket):
    while (message := await socket.receive_output(timeout=WAIT_SECONDS))["type"] != "websocket.close":
        pass
    return message["code"]


async def until_nobody_is_at(code):
    async with asyncio.timeout(WAIT_SECONDS):
        while True:
            if not (await runtime.start().coordinator.read(code)).connected():
                return
            await asyncio.sleep(0.02)


async def test_a_new_socket_gets_hello_then_the_table_then_the_chat(socket_to):
    socket = await opened(socket_to())
    kinds = [(await socket.receive_json_from(timeout=WAIT_SECONDS))["type"] for _ in range(3)]
    assert kinds == ["hello", "table", "chat_history"]


async def test_a_command_is_answered_and_shown_to_other_sockets(socket_to):
    player, watcher = await opened(socket_to()), await opened(socket_to())
    await next_of_type(watcher, "chat_history")
    await player.send_json_to({"type": "sit", "id": 1, "name": "pobi"})
    reply = await next_of_type(player, "reply")
    assert (reply["id"], reply["ok"]) == (1, True)
    while (frame := await next_of_type(watcher, "table"))["version"] < reply["version"]:
        pass
    assert [seat["name"] for seat in frame["seats"] if seat] == ["pobi"]


async def test_a_binary_message_is_refused_and_the_socket_stays_open(socket_to):
    socket = await opened(socket_to())
    await socket.send_to(bytes_data=json.dumps({"type": "ping", "id": 1, "version": 0}).encode())
    assert (await next_of_type(socket, "reply"))["error"] == "bad_message"
    await socket.send_json_to({"type": "ping", "id": 2, "version": 0})
    assert (await next_of_type(socket, "reply"))["ok"]


async def test_the_lobby_sends_its_list_on_connecting(socket_to, code):
    lobby = await next_of_type(await opened(socket_to("/ws/lobby/")), "lobby")
    assert [(table["code"], table["name"]) for table in lobby["tables"]] == [(code, "Friday")]


@pytest.mark.parametrize("change", [{"origin": "http://elsewhere.test"}, {"path": "/ws/nothing/"}])
async def test_a_foreign_origin_or_an_unknown_route_is_not_accepted(socket_to, change):
    accepted, _ = await socket_to(**change).connect(timeout=WAIT_SECONDS)
    assert not accepted


@pytest.mark.parametrize(("change", "expected"), [({"cookie": ""}, 4401), ({"path": "/ws/tables/x/"}, 4404)])
async def test_a_socket_that_cannot_join_is_told_why_and_its_commands_are_ignored(
    socket_to, change, expected
):
    socket = await opened(socket_to(**change))
    await socket.send_json_to({"type": "ping", "id": 1, "version": 0})
    assert await close_code(socket) == expected
    await socket.disconnect(timeout=WAIT_SECONDS)
    assert await socket.receive_nothing()


async def test_a_silent_socket_is_closed(socket_to, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    assert await close_code(await opened(socket_to())) == 4408


async def test_disconnect_runs_once_when_the_client_closes(socket_to, code, disconnects):
    socket = await opened(socket_to())
    await next_of_type(socket, "chat_history")
    await socket.disconnect(code=1001, timeout=WAIT_SECONDS)
    await until_nobody_is_at(code)
    assert disconnects == [1001]


async def test_disconnect_runs_when_the_server_cancels_the_consumer(socket_to, code, disconnects):
    socket = await opened(socket_to())
    await next_of_type(socket, "chat_history")
    socket.future.cancel()
    with suppress(asyncio.CancelledError):
        await socket.future
    await until_nobody_is_at(code)
    assert disconnects == [1006]


async def test_disconnect_runs_when_the_client_never_answers_a_close(
    socket_to, code, disconnects, monkeypatch
):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    monkeypatch.setattr(base, "CLOSING_SECONDS", 0.2)
    socket = await opened(socket_to())
    await socket.wait(timeout=WAIT_SECONDS)
    await until_nobody_is_at(code)
    assert disconnects == [1006]
    assert not socket.future.cancelled()


async def test_a_closed_socket_stops_counting_against_its_address(socket_to, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 1)
    first = await opened(socket_to())
    second = await opened(socket_to())
    assert await close_code(second) == 4429
    await first.disconnect(timeout=WAIT_SECONDS)
    await second.disconnect(timeout=WAIT_SECONDS)
    assert (await next_of_type(await opened(socket_to()), "hello"))["protocol"] == 1
