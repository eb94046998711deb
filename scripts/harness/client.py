"""A player without a browser: cookies, HTTP and a table socket, as docs/protocol.md describes them."""

import asyncio
import itertools
import json
import urllib.error
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import Any, NamedTuple, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

Json = dict[str, Any]

PATIENCE_SECONDS = 30
PING_SECONDS = 10
FRAMES_PER_PING = 100


class Closed(Exception):
    """The socket closed before what was being waited for."""


# The ways in which an outage reaches a client.
LOST = (Closed, OSError, WebSocketException)


class Response(NamedTuple):
    status: int
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Player:
    def __init__(self, url: str, language: str = "en") -> None:
        self.url = url
        self.language = language
        self._jar = CookieJar()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._jar)
        self._opener = urllib.request.build_opener(*handlers)
        self.get("/")

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.name: cookie.value or "" for cookie in self._jar}

    @property
    def id(self) -> str:
        return self.cookies["player"].partition(":")[0]

    def get(self, path: str, headers: dict[str, str] | None = None) -> Response:
        return self._request(path, None, headers or {})

    def post(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> Response:
        data = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        usual = {
            "Content-Type": "application/json",
            "Origin": self.url,
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        return self._request(path, data, usual | (headers or {}))

    def create_table(self, cards: str = "", **body: object) -> str:
        response = self.post("/api/tables/", {"cards": cards.split(), **body})
        assert response.status == 201, response
        return str(response.json["code"])

    def create_tournament(self, **body: object) -> str:
        response = self.post("/api/tournaments/", body)
        assert response.status == 201, response
        return str(response.json["code"])

    def enter(self, code: str, name: str) -> None:
        response = self.post(f"/api/tournaments/{code}/entrants/", {"name": name})
        assert response.status == 200, response

    def become(self, other: "Player") -> None:
        """Use a link from the other's "Play on another device". `id` stays that of this browser."""
        token = other.post("/api/me/device-links/").json["url"].partition("#")[2]
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        response = self.post("/link/", f"token={token}&confirm=".encode(), form)
        assert response.status == 200, response

    def rounds(self, code: str) -> list[Json]:
        """Every round that has been recorded."""
        found: list[Json] = []
        while True:
            page = self.get(f"/api/tables/{code}/rounds/?after={found[-1]['round'] if found else 0}").json
            found += page["rounds"]
            if not page["more"]:
                return found

    async def connect(
        self, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> ClientConnection:
        """A bare socket, for doing what a well-behaved client would not."""
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        usual = {"Cookie": cookie, "Origin": self.url, "Accept-Language": self.language}
        return await connect(
            self.url.replace("http", "ws", 1) + path,
            additional_headers=usual | (headers or {}),
            **{
                "compression": None,
                "proxy": None,
                "ping_interval": None,
                "open_timeout": PATIENCE_SECONDS,
                **options,
            },
        )

    async def join(self, code: str, *, keep_messages: bool = True, changes: bool = False) -> "Socket":
        """Raises `Closed` if the server turns the socket away."""
        return await self._open(f"/ws/tables/{code}/{'?frames=changes' * changes}", keep_messages)

    async def follow(self, code: str, *, keep_messages: bool = True) -> "Socket":
        """Like `join`, for a tournament."""
        return await self._open(f"/ws/tournaments/{code}/", keep_messages)

    async def _open(self, path: str, keep_messages: bool) -> "Socket":
        socket = Socket(await self.connect(path), keep_messages=keep_messages)
        await socket.until(lambda: socket.table)
        return socket

    def _request(self, path: str, data: bytes | None, headers: dict[str, str]) -> Response:
        request = urllib.request.Request(self.url + path, data, {"Accept-Language": self.language, **headers})
        try:
            response = self._opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Response(response.status, response.read().decode())


def with_changes(frame: Json, message: Json) -> Json:
    """As docs/protocol.md says."""
    assert message["version"] == frame["version"] + 1
    table: Json = frame | message | {"type": "table"}
    seats = {seat["seat"]: seat for seat in table.pop("seat_changes", [])}
    return table | {"seats": [seat | seats.get(seat["seat"], {}) for seat in table["seats"]]}


class Socket:
    """`table` is the newest frame, of a table or a tournament, and `messages` all that has arrived."""

    def __init__(self, connection: ClientConnection, *, keep_messages: bool = True) -> None:
        self.connection = connection
        self.hello: Json = {}
        self.table: Json = {}
        self.messages: list[Json] = []
        self.is_closed = False
        self._keep_messages = keep_messages
        self._replies: dict[int | None, Json] = {}
        self._ids = itertools.count(1)
        self._changed = asyncio.Event()
        self._heartbeat = asyncio.create_task(self._keep_alive())
        self._reader = asyncio.create_task(self._read())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def seat(self, number: int) -> Json | None:
        return next((seat for seat in self.table["seats"] if seat["seat"] == number), None)

    def received(self, kind: str) -> list[Json]:
        return [message for message in self.messages if message["type"] == kind]

    def events(self, kind: str) -> list[Json]:
        """From every frame so far. The newest frame alone would not do, since another may follow at once."""
        return [
            event for frame in self.received("table") for event in frame["events"] if event["type"] == kind
        ]

    async def until(self, condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                if self.is_closed:
                    raise Closed(self.connection.close_code)
                self._changed.clear()
                await self._changed.wait()

    async def reach(self, version: int) -> None:
        await self.until(lambda: self.table["version"] >= version)

    async def send(self, kind: str, **fields: object) -> Json:
        """The reply, whatever it says."""
        request_id = next(self._ids)
        return await self.send_raw(json.dumps({"id": request_id, "type": kind, **fields}), request_id)

    async def send_raw(self, message: str | bytes, reply_id: int | None) -> Json:
        with suppress(ConnectionClosed):
            await self.connection.send(message)
        await self.until(lambda: reply_id in self._replies)
        return self._replies.pop(reply_id)

    async def do(self, kind: str, **fields: object) -> Json:
        """A command that must be accepted. Returns once its frame is here too."""
        reply = await self.send(kind, **fields)
        assert reply["ok"], f"{kind} {fields} was refused: {reply}"
        await self.reach(reply["version"])
        return reply

    async def bet(self, seat: int, amount: int) -> Json:
        return await self.do("bet", seat=seat, round=self.table["round"], amount=amount)

    async def act(self, seat: int, action: str) -> Json:
        """Waits for the seat's turn."""
        await self.until(lambda: (self.seat(seat) or {}).get("prompt"))
        return await self.do("act", seat=seat, prompt=(self.seat(seat) or {})["prompt"], action=action)

    async def close(self) -> None:
        await self.connection.close()
        await self._reader

    async def _ping(self) -> None:
        await self.connection.send(
            json.dumps({"id": 0, "type": "ping", "version": self.table.get("version", 0)})
        )

    async def _keep_alive(self) -> None:
        with suppress(ConnectionClosed):
            while not self.is_closed:
                await asyncio.sleep(PING_SECONDS)
                await self._ping()

    async def _read(self) -> None:
        frames = itertools.count(1)
        try:
            with suppress(ConnectionClosed):
                async for text in self.connection:
                    message = json.loads(text)
                    self._note(message)
                    if message["type"] in ("table", "changes") and next(frames) % FRAMES_PER_PING == 0:
                        await self._ping()
        finally:
            self.is_closed = True
            self._heartbeat.cancel()
            self._changed.set()

    def _note(self, message: Json) -> None:
        if self._keep_messages:
            self.messages.append(message)
        if message["type"] == "hello":
            self.hello = message
        elif message["type"] == "reply":
            self._replies[message["id"]] = message
        elif message["type"] == "changes":
            self.table = with_changes(self.table, message)
        elif message["type"] in ("table", "tournament") and message["version"] > self.table.get("version", 0):
            self.table = message
        self._changed.set()
