"""Whatever a socket sends is either refused cleanly or leaves a table that can be stored and shown."""

import json
from contextlib import suppress
from typing import get_args

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from tables import protocol
from tables.engine import names, rules, transitions
from tables.engine.commands import HostCommand, PlayerCommand, ServerCommand
from tables.engine.refusal import Refusal
from tables.live.delivery import frames
from tests.engine.game import Game

KINDS = get_args(PlayerCommand | HostCommand | ServerCommand | protocol.Chat | protocol.React | protocol.Ping)
BETTING = Game(players=2)
PLAYING = Game("8C 8S 9D 8H 7S 9H", players=2).bet(10, 10)

text = st.text(st.characters(), max_size=12) | st.sampled_from(
    ["p1", "hit", "casino", "ab", "\ud800\udc00x", "%(x)s", "%"]
)
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | text
    | st.sampled_from([0, 1, 2**64, PLAYING.seat()["prompt"]])
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(text | st.sampled_from(list(rules.OPTIONS)), inner, max_size=2)
    ),
    max_leaves=3,
)
messages = st.one_of(
    st.fixed_dictionaries(
        {"id": st.just(1), "type": st.just(kind.__struct_config__.tag)},
        optional=dict.fromkeys(kind.__struct_fields__, values),
    )
    for kind in KINDS
)


def check_reply(refusal):
    reply = json.loads(protocol.refused(1, refusal))
    assert (reply["error"], reply["message"]) == (refusal.error, str(refusal))


def handle(message):
    try:
        _, command = protocol.parse(message)
    except protocol.BadMessage as refusal:
        check_reply(refusal)
        return
    assert not isinstance(command, ServerCommand)
    if isinstance(command, protocol.Chat):
        with suppress(Refusal):
            msgspec.json.encode(names.chat_message(command.text))
    if isinstance(command, PlayerCommand | HostCommand):
        for game in (BETTING, PLAYING):
            try:
                transition = transitions.apply(game.table, command, "p0", game.now, game.new_seed)
            except Refusal as refusal:
                check_reply(refusal)
            else:
                assert msgspec.msgpack.encode([transition.table, transition.record])
                packed = frames.Packer().pack(game.table, transition, game.now)
                assert json.loads(frames.unpack(packed).text)


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(messages)
def test_commands_with_any_fields(message):
    handle(json.dumps(message))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text() | values.map(json.dumps))
def test_any_text(message):
    handle(message)
