"""Sits down and plays the coach's advice: python example_bot.py TABLE_LINK [ROUNDS]. Needs `websockets`."""

import json
import sys
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import Any
from urllib.request import HTTPCookieProcessor, build_opener

from websockets.sync.client import connect

Json = dict[str, Any]


def play(link: str, rounds: int) -> None:
    jar = CookieJar()
    build_opener(HTTPCookieProcessor(jar)).open(link).close()
    site, _, code = link.rstrip("/").rpartition("/t/")
    headers = {"Origin": site, "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar)}

    with connect(f"{site.replace('http', 'ws', 1)}/ws/tables/{code}/", additional_headers=headers) as socket:
        table: Json = {"version": 0}

        def receive() -> Json:
            nonlocal table
            message = json.loads(socket.recv(timeout=10))
            if message["type"] == "table" and message["version"] > table["version"]:
                table = message
            return message

        def send(kind: str, **fields: object) -> Json:
            socket.send(json.dumps({"id": 1, "type": kind, **fields}))
            while (reply := receive())["type"] != "reply":
                pass
            if not reply["ok"] and reply["error"] != "stale":
                sys.exit(reply["message"])
            while table["version"] < reply.get("version", 0):
                receive()
            return reply

        number, last_round = send("sit", name="example")["seat"], table["round"] + rounds - 1
        while table["round"] <= last_round:
            seat = next(seat for seat in table["seats"] if seat["seat"] == number)
            if seat["prompt"]:
                if hint := send("hint", seat=number, prompt=seat["prompt"]).get("best"):
                    send("act", seat=number, prompt=seat["prompt"], action=hint)
            elif table["phase"] == "betting" and not seat["bet"]:
                send("bet", seat=number, round=table["round"], amount=100)
            else:
                with suppress(TimeoutError):
                    receive()
                send("ping", version=table["version"])
        print("Stack:", next(seat["stack"] for seat in table["seats"] if seat["seat"] == number))
        send("leave", seat=number)


if __name__ == "__main__":
    play(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10)
