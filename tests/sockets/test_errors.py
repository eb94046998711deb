import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from harness.client import Closed, Player
from harness.site import wait_for


async def test_each_refusal_changes_nothing(party):
    host, guest = await party.gather("KC KH TD 7C QH 9D", seated=2, seats=2, starting_stack=100)
    version = host.table["version"]
    for kind, fields, error in [
        ("bet", {"seat": 0, "round": 9, "amount": 0}, "not_your_seat"),
        ("bet", {"seat": 1, "round": 9, "amount": 0}, "stale"),
        ("act", {"seat": 1, "prompt": 1, "action": "hit"}, "stale"),
        ("top_up", {"seat": 1}, "not_allowed"),
        ("pause", {}, "not_allowed"),
        ("sit", {"name": "a"}, "bad_name"),
        ("sit", {"name": "\ud800\ud800"}, "bad_name"),
        ("sit", {"name": "Pobi"}, "name_taken"),
        ("sit", {"name": "new", "seat": 0}, "seat_taken"),
        ("sit", {"name": "new"}, "table_full"),
        ("bet", {"seat": 1, "round": 1, "amount": 101}, "not_enough_chips"),
    ]:
        reply = await guest.send(kind, **fields)
        assert (reply["ok"], reply["error"], bool(reply["message"])) == (False, error, True), (kind, fields)
    assert (await host.send("set_rules", rules={"decks": 9}))["error"] == "bad_rules"
    assert (await host.bet(0, 1))["version"] == version + 1


async def test_bad_amounts(party):
    (host,) = await party.gather()
    expected = dict.fromkeys(["0", "-1", "1.5", "1e309", "1000001", "9" * 40], "bad_amount")
    expected |= dict.fromkeys(["NaN", "Infinity", "true", "null", '"abc"', '"5"', "[5]"], "bad_message")
    bet = '{"id": 7, "type": "bet", "seat": 0, "round": 1, "amount": %s}'
    assert {amount: (await host.send_raw(bet % amount, 7))["error"] for amount in expected} == expected
    assert host.seat(0)["stack"] == 1_000_000


async def test_malformed_frames_are_refused_and_the_socket_lives(party):
    (host,) = await party.gather()
    unreadable = [
        "",
        "{",
        "[]",
        "null",
        b"\x00\xff",
        '{"type": "ping"}',
        '{"id": true}',
        "[" * 5000,
        " " * 9000 + "{}",
    ]
    for frame in unreadable:
        assert (await host.send_raw(frame, None))["error"] == "bad_message", frame
    for fields in [
        {},
        {"type": "dance"},
        {"type": "tick", "resumed_ms": 0, "idle_ms": 0},
        {"type": "adjust_stack", "sitting": 1, "amount_tenths": 1, "reason": "mine"},
        {"type": "sit"},
        {"type": "sit", "name": "ok", "seat": 7},
        {"type": "act", "seat": 0, "prompt": 1, "action": "cheat"},
        {"type": "bet", "seat": 0, "round": 1, "amount": 1, "entropy": "ab\n"},
        {"type": "bet", "seat": 0, "round": 1, "amount": 1, "entropy": "a" * 33},
    ]:
        assert (await host.send_raw(json.dumps({"id": 5, **fields}), 5))["error"] == "bad_message", fields
    assert (await host.send("ping", version=host.table["version"]))["ok"]


async def test_each_player_is_refused_in_their_own_language(party):
    (english,) = await party.gather()
    korean = await party.join(Player(party.url, language="ko"))
    messages = [(await socket.send("leave", seat=5))["message"] for socket in (english, korean)]
    assert messages == ["That is not your seat.", "본인의 자리가 아닙니다."]


async def test_an_unknown_table_closes_the_socket(site):
    for code in ("0" * 12, "nonsense"):
        with pytest.raises(Closed, match="4404"):
            await Player(site.url).join(code)


async def test_the_public_id_does_not_sign_in(party):
    (host,) = await party.gather()
    forged = {"Cookie": f"player={host.hello['player']}"}
    connection = await Player(party.url).connect(f"/ws/tables/{party.code}/", forged)
    with pytest.raises(ConnectionClosed, match="4401"):
        await connection.recv()


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
async def test_a_foreign_origin_is_refused_and_the_log_names_the_setting(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await Player(site.url).connect("/ws/lobby/", {"Origin": origin})
    wait_for(lambda: re.search("socket from origin.*set BLACKJACK_PUBLIC_URL", site.log), "the advice")


async def test_a_malformed_origin_is_refused(site):
    with pytest.raises(InvalidStatus, match=r"400|403"):  # Daphne turns it away before we see it.
        await Player(site.url).connect("/ws/lobby/", {"Origin": "http://["})
