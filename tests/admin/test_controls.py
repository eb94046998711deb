import re

import pytest
from django.test import Client

from tables.admin.controls import CONTROLS
from tables.engine import commands
from tables.live.redis_access import keys
from tables.models import LedgerEntry, Table
from tables.operations.audit import audit
from tests.admin.party import ROUND, Party, form_of, logged, notices, text_of

TABLES = "/admin/tables/table/"


@pytest.fixture
def party(live):
    """In the middle of a hand, with 100 staked by each."""
    return Party(ROUND).bet().record()


def act(client, party, name, **fields):
    return client.post(f"{party.url}control/{name}/", fields, follow=True)


def adjust(client, party, **fields):
    return act(client, party, "adjust", **form_of(client.get(f"{party.url}control/adjust/")) | fields)


def complaints(response):
    return [line for lines in response.context["form"].errors.values() for line in lines]


def test_pause_and_resume(operator, party):
    assert "Paused by the operator" in text_of(act(operator, party, "pause"))
    assert party.state.setup.paused_by == "operator"
    act(operator, party, "resume")
    assert party.state.setup.paused_by is None
    assert logged() == ["Paused the table.", "Resumed the table."]


def test_a_removed_player_is_paid_first_and_can_be_unbarred(operator, party):
    act(operator, party, "remove", player="p0", bar="on")
    state = party.finish_round().record().state
    assert [seat.name for seat in state.seats] == ["김철수"]
    assert LedgerEntry.objects.get(kind="cash_out").amount_tenths == -11_000
    assert [person.player for person in state.setup.barred] == ["p0"]
    act(operator, party, "unbar", player="p0")
    assert party.state.setup.barred == []
    assert logged() == ["Removed and barred pobi.", "Lifted the bar on pobi."]
    assert complaints(act(operator, party, "remove", player="p0")) == ["That player is no longer there."]


def test_voiding_returns_the_stakes_and_never_hits_a_later_round(operator, party):
    form = form_of(operator.get(f"{party.url}control/void/"))
    act(operator, party, "void", round=form["round"])
    assert [seat.stack_tenths for seat in party.state.seats] == [10_000, 10_000]
    party.bet()
    assert complaints(act(operator, party, "void", round=form["round"])) == ["That round is already over."]
    assert logged() == ["Voided round 1."]


@pytest.mark.parametrize(
    ("typed", "tenths"), [("500", 5000), ("-7.5", -75), ("+1.5k", 15_000), ("−900", -9000)]
)
def test_an_adjustment_is_a_ledger_row(operator, party, typed, tenths):
    adjust(operator, party, sitting=party.state.seats[1].sitting, amount=typed, reason="Misdeal")
    entry = LedgerEntry.objects.get(kind="adjustment")
    assert (entry.amount_tenths, entry.reason, entry.sitting.standing.name) == (tenths, "Misdeal", "김철수")
    assert party.state.seats[1].stack_tenths == 9000 + tenths
    assert audit().discrepancies == []


def test_a_bad_adjustment_says_why(operator, party):
    good = {"sitting": party.state.seats[0].sitting, "amount": "5", "reason": "Misdeal"}
    for wrong, complaint in [
        ({"amount": "-901"}, "below zero"),
        ({"amount": "0"}, "is not zero"),
        ({"amount": "9" * 30}, "at most"),
        ({"amount": "1.25"}, "Enter a number of chips"),
        ({"amount": "--5"}, "Enter a number of chips"),
        ({"reason": " "}, "required"),
        ({"reason": "x" * 201}, "at most 200"),
        ({"sitting": "1"}, "no longer there"),
        ({"form_id": ""}, "required"),
    ]:
        assert complaint in complaints(adjust(operator, party, **good | wrong))[0]
    assert (party.state.seats[0].stack_tenths, logged()) == (9000, [])


def test_a_form_for_someone_who_has_gone_says_so_and_selects_nobody(operator, party):
    for control, field in (("adjust", "sitting"), ("remove", "player")):
        page = operator.get(f"{party.url}control/{control}/?{field}=1")
        assert "no longer there" in page.text
        assert re.search(r"<select[^>]*>\s*<option value=\"\"", page.text)
        assert " selected" not in page.text


def test_an_adjustment_that_is_sent_again_counts_once(operator, party):
    typed = {"sitting": party.state.seats[0].sitting, "amount": "5", "reason": "Misdeal"}
    form = form_of(operator.get(f"{party.url}control/adjust/")) | typed
    act(operator, party, "adjust", **form)
    again = act(operator, party, "adjust", **form)
    assert "already sent" in complaints(again)[0]
    assert (party.state.seats[0].stack_tenths, len(logged())) == (9050, 1)
    act(operator, party, "adjust", **form_of(again))
    assert (party.state.seats[0].stack_tenths, len(logged())) == (9100, 2)


def test_a_refused_adjustment_can_be_corrected_and_sent(operator, party):
    refused = adjust(operator, party, sitting=party.state.seats[0].sitting, amount="-901", reason="Misdeal")
    act(operator, party, "adjust", **form_of(refused) | {"amount": "-900"})
    assert party.state.seats[0].stack_tenths == 0


def test_an_announcement_is_kept_for_those_who_join(operator, party, live):
    assert "1 to 300" in complaints(act(operator, party, "announce", text="x" * 301))[0]
    page = act(operator, party, "announce", text="<i>곧 재시작</i>")
    assert ["곧 재시작" in line.decode() for line in live.lrange(keys.chat(party.code), 0, -1)] == [True]
    assert "<i>" not in page.text


def test_closing_mid_hand_cashes_everyone_out(operator, party):
    act(operator, party, "close")
    assert party.row.closed
    assert [entry.amount_tenths for entry in LedgerEntry.objects.filter(kind="cash_out")] == [-10_000] * 2
    assert audit().discrepancies == []


def test_controls_need_a_post_a_token_and_a_permission(staff_with, admin_user, party):
    viewer, manager = staff_with("view_table"), staff_with("change_table")
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(admin_user)
    version = party.state.version
    for name in CONTROLS:
        url = f"{party.url}control/{name}/"
        assert forger.get(f"{url}?round=1&player=p0&text=hi").status_code == 200
        assert (forger.post(url).status_code, viewer.post(url).status_code) == (403, 403)
        assert Client().post(url).url.startswith("/admin/login/")
        assert manager.get(url).status_code == (403 if name == "adjust" else 200)
    assert "/control/" not in viewer.get(f"{party.url}control/").text
    viewer.post(TABLES, {"action": "close", "_selected_action": party.pk, "post": "yes"})
    assert (party.state.version, logged()) == (version, [])


def test_a_control_without_redis_says_so_and_logs_nothing(operator, party, cut_off_redis):
    cut_off_redis()
    assert "did not answer" in complaints(act(operator, party, "pause"))[0]
    assert logged() == []


def test_several_tables_are_closed_after_asking(operator, party):
    resting, closed, spared = Party(players=0), Party(), Party()
    closed.operate(commands.Close())
    closed.record()
    picked = {"action": "close", "_selected_action": [party.pk, resting.pk, closed.pk]}
    question = operator.post(TABLES, picked | {"index": 0})
    assert "Close 2 tables" in text_of(question)
    assert Table.objects.filter(closed=True).count() == 1
    assert notices(operator.post(TABLES, form_of(question) | picked, follow=True)) == ["Closed 2 tables."]
    assert list(Table.objects.filter(closed=False)) == [spared.row]


def test_an_announcement_can_go_to_every_table(operator, party, live):
    other = Party()
    picked = {"action": "announce", "_selected_action": party.pk, "select_across": 1, "index": 0}
    operator.post(TABLES, form_of(operator.post(TABLES, picked)) | {"text": "Back soon"})
    assert [live.llen(keys.chat(each.code)) for each in (party, other)] == [1, 1]


def test_the_operator_calls_the_last_rounds(operator, party):
    assert "4 rounds left" in text_of(act(operator, party, "lastrounds"))
    assert logged() == ["Called the last three rounds."]


def test_an_announcement_at_a_closed_table_is_refused(operator, party, live):
    party.operate(commands.Close())
    party.record()
    page = act(operator, party, "announce", text="Anyone there?")
    assert "This table is closed." in text_of(page)
    assert (logged(), live.exists(keys.chat(party.code))) == ([], 0)
