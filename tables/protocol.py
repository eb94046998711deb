"""Socket messages: reading a client's, and writing the server's. docs/protocol.md is the reference."""

import json
from typing import Any, Literal, get_args

import msgspec
from django.utils.translation import gettext

from tables import limits
from tables.engine.commands import Command, HostCommand, PlayerCommand
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import BadRules
from tables.tournaments import commands as tournament_commands

VERSION = 1
MAX_ID = 2**53

Reaction = Literal["👍", "👏", "😂", "😮", "😭", "🔥", "🍀", "🤔"]


class Ping(Command, frozen=True):
    version: int


class Hint(Command, frozen=True):
    seat: int
    prompt: int
    counting: bool = False


class Count(Command, frozen=True):
    pass


class Chat(Command, frozen=True):
    text: str


class React(Command, frozen=True):
    emoji: Reaction


CommandTypes = dict[object, type[Command]]


def _by_tag(union: object) -> CommandTypes:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


# The only commands that a socket may send. The operator's commands are left out on purpose.
TABLE_COMMANDS = _by_tag(PlayerCommand | HostCommand | Ping | Hint | Count | Chat | React)
TOURNAMENT_COMMANDS = _by_tag(
    tournament_commands.PlayerCommand | tournament_commands.HostCommand | Ping | Chat
)


class BadMessage(Refusal):
    def __init__(self, request_id: int | None, problem: str) -> None:
        template = gettext_noop("The server could not read that message (%(problem)s).")
        super().__init__("bad_message", template, problem=ascii(problem[:120])[1:-1])
        self.request_id = request_id


def parse(text: str | None, accepted_commands: CommandTypes = TABLE_COMMANDS) -> tuple[int, Command]:
    """Raises `BadMessage`. `text` is None for a binary frame."""
    message = _read_object(text)
    request_id = message.get("id")
    if type(request_id) is not int or abs(request_id) > MAX_ID:
        raise BadMessage(None, "`id` must be an integer")
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in accepted_commands:
        raise BadMessage(request_id, "unknown `type`")
    try:
        return request_id, msgspec.convert(message, accepted_commands[kind])
    except (msgspec.ValidationError, ValueError) as error:
        raise BadMessage(request_id, str(error)) from error


def hello(player: str, table_fields: bytes = b"{}") -> str:
    greeting = {"type": "hello", "protocol": VERSION, "player": player, "reactions": get_args(Reaction)}
    return _encode(greeting | msgspec.json.decode(table_fields))


def accepted(request_id: int, version: int, fields: dict[str, Any]) -> str:
    return _encode({"type": "reply", "id": request_id, "ok": True, "version": version, **fields})


def review(fields: dict[str, Any]) -> str:
    return _encode({"type": "review", **fields})


def refused(request_id: int | None, refusal: Refusal) -> str:
    reply = {"type": "reply", "id": request_id, "ok": False}
    at_fault = {"option": refusal.option} if isinstance(refusal, BadRules) else {}
    return _encode(reply | {"error": refusal.error, "message": explain(refusal)} | at_fault)


def explain(refusal: Refusal) -> str:
    """The refusal in the active language."""
    return gettext(refusal.template) % refusal.values


# Python reads NaN and Infinity, which JSON forbids. Turn them into bytes, which no field accepts:
# the message is then refused like any other bad value, and the refusal can carry its id.
_DECODER = json.JSONDecoder(parse_constant=str.encode)


def _read_object(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadMessage(None, "send text, not bytes")
    if len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
        raise BadMessage(None, f"over {limits.MESSAGE_BYTES} bytes")
    try:
        message = _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise BadMessage(None, "not JSON") from error
    if not isinstance(message, dict):
        raise BadMessage(None, "not a JSON object")
    return message


def _encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()
