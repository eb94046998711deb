"""Play again and the rematch: where an old link leads, and who comes along."""

import pytest

from tables.engine.commands import AddBot, Close, Sit
from tables.live import gateway
from tables.live.tournaments import gateway as tournaments
from tables.tournaments.commands import Cancel
from tests.people import Browser

pytestmark = pytest.mark.usefixtures("transactional_db", "redis_url")


def test_play_again_at_an_old_table_leads_to_the_open_one():
    host = Browser()
    codes = [host.play_a_round("pobi")]
    for _ in range(2):
        gateway.submit(codes[-1], Close(), host.player)
        codes.append(host.api(f"tables/{codes[-1]}/play-again").json()["code"])
    gateway.record_queued()
    assert len(set(codes)) == 3
    assert Browser().api(f"tables/{codes[0]}/play-again").json()["code"] == codes[-1]


def test_the_rematch_of_an_old_tournament_leads_to_the_one_that_is_gathering():
    host = Browser()
    codes = [host.host_tournament({"pobi": host}, bots=1)]
    for _ in range(2):
        host.play_tournament(codes[-1])
        codes.append(host.api(f"tournaments/{codes[-1]}/rematch").json()["code"])
    assert len(set(codes)) == 3
    assert host.api(f"tournaments/{codes[0]}/rematch").json()["code"] == codes[-1]


def test_a_bot_does_not_take_the_name_of_a_friend_who_plays_again():
    host, friend = Browser(), Browser()
    table = host.play_a_round("pobi")
    gateway.submit(table, Sit("clover"), friend.player)
    gateway.submit(table, AddBot(), host.player)
    gateway.submit(table, Close(), host.player)
    [code] = {each.api(f"tables/{table}/play-again").json()["code"] for each in (host, friend)}
    assert [seat.name for seat in gateway.read(code).seats] == ["pobi", "clover", "Domino"]

    first = host.host_tournament({"pobi": host, "clover": friend}, bots=1)
    tournaments.submit(first, Cancel(), host.player)
    [code] = {each.api(f"tournaments/{first}/rematch").json()["code"] for each in (host, friend)}
    assert [entrant.name for entrant in tournaments.read(code).entrants] == ["Domino", "pobi", "clover"]
