"""Refuses a large request before Django, which would spool all of it to disk first."""

import json

from blackjack_site.serving.types import Application, Message, Receive, Scope, Send, header


def too_large(max_bytes: int) -> bytes:
    message = f"A request may hold at most {max_bytes // 1024} KB."
    return json.dumps({"error": "too_large", "message": message}).encode()


def limit_bodies(inner: Application, max_bytes: int) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        declared = header(scope, b"content-length")
        if declared.isdecimal() and int(declared) > max_bytes:
            return await _refuse(send, max_bytes)
        body = bytearray()
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            if len(body) > max_bytes:
                return await _refuse(send, max_bytes)
            more = message.get("more_body", False)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await inner(scope, replay, send)

    return application


async def _refuse(send: Send, max_bytes: int) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": too_large(max_bytes)})
