import pytest

from tables.engine import commands
from tables.engine.rules import PRESETS
from tables.models import Table
from tests.admin.party import ROUND, Party, form_of, logged, notices, text_of

ADD = "/admin/tables/table/add/"


def edit(operator, party, page=None, **changes):
    page = page or operator.get(f"{party.url}change/")
    return operator.post(f"{party.url}change/", form_of(page) | changes | {"_continue": "1"}, follow=True)


def test_a_created_table_can_be_played(operator):
    form = form_of(operator.get(f"{ADD}?preset=casino")) | {"name": " 금요일  밤 ", "listed": "on"}
    assert operator.post(ADD, form).status_code == 302
    table = Table.objects.get()
    assert (table.name, table.listed, table.rules) == ("금요일 밤", True, PRESETS["casino"])
    assert table.checkpoint.setup.rules == PRESETS["casino"]
    assert logged() == ["Created the table."]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"name": "x" * 41}, "name"),
        ({"min_bet": "2k", "max_bet": "1k"}, "max_bet"),
        ({"turn_seconds": "1"}, "turn_seconds"),
        ({"decks": "9"}, "decks"),
    ],
)
def test_what_the_lobby_refuses_is_refused(operator, wrong, field):
    created = operator.post(ADD, form_of(operator.get(ADD)) | wrong)
    assert list(created.context["errors"]) == [field]
    assert not Table.objects.exists()
    assert list(edit(operator, Party(starting_stack=5000), **wrong).context["errors"]) == [field]
    assert logged() == []


def test_an_edit_reaches_the_table_and_shows_at_once(operator):
    party = Party()
    page = edit(operator, party, name="Saturday", locked="on", min_bet="1백")
    setup = party.state.setup
    assert (setup.name, setup.locked, setup.rules.min_bet) == ("Saturday", True, 100)
    assert (form_of(page)["name"], form_of(page)["min_bet"]) == ("Saturday", "100")
    assert party.row.name == "Saturday"
    assert logged() == ["Set min_bet to 100.", "Set name to 'Saturday', locked to True."]


def test_a_switch_can_be_turned_off(operator):
    party = Party()
    form = form_of(operator.get(f"{party.url}change/"))
    del form["surrender"]
    operator.post(f"{party.url}change/", form)
    assert logged() == ["Set surrender to False."]
    assert party.state.rules.surrender is False


def test_an_edit_keeps_what_the_host_changed_meanwhile(operator):
    party = Party()
    page = operator.get(f"{party.url}change/")
    party.do(commands.SetRules(rules={"decks": 4, "insurance": True}), "p0")
    party.do(commands.SetTable(name="The host's", listed=True), "p0")
    refused = edit(operator, party, page, turn_seconds="1")
    edit(operator, party, refused, turn_seconds="45")
    setup = party.state.setup
    assert (setup.name, setup.listed) == ("The host's", True)
    assert (setup.rules.decks, setup.rules.insurance, setup.rules.turn_seconds) == (4, True, 45)


def test_saving_nothing_sends_nothing(operator):
    party = Party()
    version = party.state.version
    edit(operator, party)
    assert (party.state.version, logged()) == (version, [])


def test_new_rules_wait_for_the_round_to_end(operator):
    party = Party(ROUND).bet()
    page = edit(operator, party, decks="2")
    assert "The new rules apply when the round in play ends." in notices(page)
    assert (form_of(page)["decks"], party.state.rules.decks) == ("2", 1)
    edit(operator, party, min_bet="5")
    rules = party.finish_round().state.rules
    assert (rules.decks, rules.min_bet) == (2, 5)


def test_the_table_may_refuse_an_edit(operator):
    party = Party()
    page = edit(operator, party, seats="1", name="Lost")
    assert page.context["errors"] == {"seats": ["2 people are seated, so they need that many seats."]}
    assert (form_of(page)["name"], party.state.setup.name) == ("Lost", "Friday")


def test_an_edit_wakes_a_resting_table(operator):
    party = Party(players=0)
    edit(operator, party, name="Awake")
    assert party.row.name == "Awake"


def test_an_edit_without_redis_changes_nothing_and_says_so(operator, cut_off_redis):
    party = Party().record()
    cut_off_redis()
    assert "did not answer" in text_of(edit(operator, party, name="Lost"))
    assert (party.row.name, logged()) == ("Friday", [])


def test_a_table_closed_meanwhile_refuses_the_edit(operator):
    party = Party()
    page = operator.get(f"{party.url}change/")
    party.operate(commands.Close())
    assert "closed" in edit(operator, party, page, name="Late").context["errors"]["__all__"][0]
    assert operator.get(f"{party.url}change/").url == f"{party.url}control/"


def test_editing_and_adding_need_their_permissions(staff_with):
    party, viewer = Party(), staff_with("view_table")
    assert viewer.get(f"{party.url}change/").url == f"{party.url}control/"
    assert viewer.post(f"{party.url}change/", {"name": "x"}).status_code == 403
    assert viewer.get(ADD).status_code == 403
    assert staff_with().get(f"{party.url}change/").status_code == 403
