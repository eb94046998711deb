import re

import pytest
from django.contrib.admin.models import DELETION, LogEntry

from tables.engine import commands
from tables.live import gateway
from tables.live.errors import NoSuchTable, Unavailable
from tables.live.redis_access import keys
from tables.models import Hand, LedgerEntry, Player, Round, SetAsideRecord, Standing, Table
from tables.operations import overview
from tables.operations.audit import audit
from tests.admin.party import ROUND, Party, form_of, notices, text_of

TABLES, PLAYERS = "/admin/tables/table/", "/admin/tables/player/"


@pytest.fixture
def party(live):
    """One round settled, and another in play."""
    return Party(ROUND * 2).bet().finish_round().bet().record()


def delete(client, url):
    return client.post(f"{url}delete/", form_of(client.get(f"{url}delete/")), follow=True)


def ask_to_delete_all(client, url, any_pk):
    return client.post(
        url, {"action": "delete_selected", "_selected_action": any_pk, "select_across": 1, "index": 0}
    )


def test_a_table_deleted_mid_hand_leaves_nothing_behind(staff_with, party, live):
    spared = Party(ROUND).bet().finish_round()
    gateway.announce(party.code, "Goodbye")
    SetAsideRecord.objects.create(entry_id="1-0", table_code=party.code)
    assert notices(delete(staff_with("view_table", "delete_table"), party.url)) == ["Deleted 1 table."]
    spared.record()
    assert live.keys(f"*{party.code}*") == []
    assert live.zscore(keys.DEADLINES, party.code) is None
    assert {row.table_id for row in [*Round.objects.all(), *LedgerEntry.objects.all()]} == {spared.pk}
    assert audit().discrepancies == []
    assert LogEntry.objects.get(action_flag=DELETION).object_repr == f"Friday ({party.code})"
    with pytest.raises(NoSuchTable):
        gateway.read(party.code)


def test_every_table_can_be_deleted_whatever_its_state(operator, party, live):
    _resting, corrupt, damaged = Party(players=0), Party(), Party(players=0)
    live.hset(keys.table(corrupt.code), "state", b"\xc1")
    Table.objects.filter(pk=damaged.pk).update(checkpoint_json="{")
    question = ask_to_delete_all(operator, TABLES, party.pk)
    assert Table.objects.count() == 4
    assert notices(operator.post(TABLES, form_of(question), follow=True)) == ["Deleted 4 tables."]
    party.record()
    assert (Hand.objects.count(), live.keys(keys.table("*")), audit().discrepancies) == (0, [], [])


def test_a_table_made_after_the_question_is_not_deleted_with_the_rest(operator, party):
    question = ask_to_delete_all(operator, TABLES, party.pk)
    Party()
    assert "Delete 2 tables" in text_of(operator.post(TABLES, form_of(question)))
    assert Table.objects.count() == 2


def test_without_redis_nothing_is_deleted(operator, party, cut_off_redis):
    cut_off_redis()
    assert "did not answer" in notices(delete(operator, party.url))[0]
    assert "did not answer" in notices(delete(operator, f"{PLAYERS}p0/"))[0]
    assert (Table.objects.count(), Player.objects.count()) == (1, 2)


def test_if_redis_fails_at_the_last_step_only_a_closed_table_is_left(operator, party, monkeypatch):
    def fail(code):
        raise Unavailable

    monkeypatch.setattr(gateway, "forget", fail)
    delete(operator, party.url)
    state = overview.states([party.code])[party.code]
    assert (Table.objects.count(), state.setup.closed, state.seats) == (0, True, [])


def test_a_player_deleted_mid_hand_is_paid_and_stays_deleted(operator, party):
    assert notices(delete(operator, f"{PLAYERS}p0/")) == ["Deleted 1 player."]
    party.finish_round().operate(commands.SetTable(name="Later"))
    state = party.record().state
    assert ([seat.player for seat in state.seats], state.setup.host) == (["p1"], None)
    assert [player.pk for player in Player.objects.all()] == ["p1"]
    standing = Standing.objects.get(name="pobi")
    assert (standing.player, standing.net_tenths) == (None, 2000)
    assert audit().discrepancies == []
    assert LogEntry.objects.get(action_flag=DELETION).object_id == "p0"


def test_players_of_closed_and_resting_tables_stay_deleted(operator, party, live):
    party.operate(commands.Close())
    party.record()
    resting = Party(players=0)
    live.flushall()
    question = ask_to_delete_all(operator, PLAYERS, "p0")
    assert notices(operator.post(PLAYERS, form_of(question), follow=True)) == ["Deleted 2 players."]
    live.flushall()
    assert (party.state.setup.host, resting.state.setup.host) == (None, None)
    party.record()
    assert (Player.objects.count(), Hand.objects.count(), audit().discrepancies) == (0, 2, [])


def test_a_player_is_kept_while_the_recorder_could_bring_them_back(operator, party, live, monkeypatch):
    monkeypatch.setattr(gateway, "RECORDING_SECONDS", 0)
    assert "still being saved" in notices(delete(operator, f"{PLAYERS}p0/"))[0]
    party.record()
    assert notices(delete(operator, f"{PLAYERS}p0/")) == ["Deleted 1 player."]


def test_a_players_page_shows_their_tables(operator, party):
    party.finish_round().do(commands.Sit("mina"), "_5F-odd")
    party.record()
    [link] = re.findall(rf'href="({PLAYERS}[^"]+/change/)', operator.get(PLAYERS, {"q": "min"}).text)
    assert f"Friday ({party.code}) mina 0 / 0 / 0 1 0" in text_of(operator.get(link))
    assert notices(delete(operator, link.removesuffix("change/"))) == ["Deleted 1 player."]


def test_deleting_needs_its_permission(staff_with, party):
    manager = staff_with("change_table", "view_player")
    for url, pk in ((TABLES, party.pk), (PLAYERS, "p0")):
        assert manager.post(f"{url}{pk}/delete/", {"post": "yes"}).status_code == 403
        manager.post(url, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert (Table.objects.count(), Player.objects.count()) == (1, 2)
