"""How a club's tables and tournaments begin, and what follows them."""

import re

import pytest

from tables.admin import deleting
from tables.clubs import evenings
from tables.engine.commands import AddBot, Close, Remove, SetTable
from tables.live import gateway
from tables.models import Club, Member, Standing, Table, Tournament
from tests.admin.party import text_of
from tests.people import Browser


@pytest.mark.parametrize("kind", ["tables", "tournaments"])
def test_only_a_member_may_name_a_club(club, kind):
    for browser, code in ((Browser(), club.code), (club.owner, "0123456789AB")):
        refused = browser.api(kind, club=code)
        assert (refused.status_code, refused.json()["error"]) == (403, "not_allowed")
    assert not Table.objects.exists()
    assert not Tournament.objects.exists()
    code = club.browsers["mina"].api(kind, club=club.code).json()["code"]
    assert code in club.owner.get(f"{club.url}now/").text


def test_one_tap_starts_an_evening_with_the_saved_rules(club):
    form = {"name": "Saturday", "rounds": "5", "preset": "casino"}
    shown = club.owner.get(f"{club.url}manage/").context["rules_form"]
    fields = {field.name: field.value() for field in shown if field.value() not in (None, False)}
    assert club.owner.post(f"{club.url}manage/", fields | form | {"decks": 6}).status_code == 302
    mina = club.browsers["mina"]
    table = gateway.read(mina.post(f"{club.url}start/", {"table": ""}).url.split("/")[2])
    assert (table.setup.name, table.rules.decks, table.setup.host) == ("Saturday", 6, mina.player)
    mina.post(f"{club.url}start/", {"tournament": ""})
    tournament = Tournament.objects.get().state
    assert (tournament.rounds, tournament.rules.decks, tournament.entrants[0].name) == (5, 6, "mina")
    assert Browser().post(f"{club.url}start/", {"table": ""}).status_code == 403


def test_a_table_becomes_a_club_with_everyone_who_played():
    pobi, mina, stranger = Browser(), Browser(), Browser()
    table = mina.play_a_round("mina", pobi.play_a_round("pobi"))
    offered = [("Make this a club" in each.read(f"/t/{table}/recap/")) for each in (mina, stranger)]
    assert offered == [True, False]
    form = {"club_name": "Friday", "name": "mina"}
    assert stranger.post(f"/clubs/new/?from={table}", form).status_code == 403
    urls = {each.post(f"/clubs/new/?from={table}", form).url.partition("?")[0] for each in (mina, mina, pobi)}
    assert urls == {Club.objects.get().get_absolute_url()}
    assert set(Member.objects.values_list("name", flat=True)) == {"pobi", "mina"}
    assert (
        Club.objects.get().code
        not in stranger.get(f"/t/{table}/recap/").text + stranger.get(f"/t/{table}/").text
    )


def test_only_a_member_can_start_what_follows_a_clubs_evening(club):
    club.play()
    first, lee = Tournament.objects.get().code, club.browsers["lee"]
    table = lee.play_a_round("lee", club=club.code)
    club.manage("remove", "lee")
    assert lee.api(f"tournaments/{first}/rematch").status_code == 403
    gateway.submit(table, Close(), lee.player)
    for way in ("play-again", "tournament"):
        following = lee.api(f"tables/{table}/{way}").json()["code"]
        assert evenings.club_of(following) is None, "its owner goes on, but not in the club's name"
    rematch = club.browsers["mina"].api(f"tournaments/{first}/rematch").json()
    started = club.owner.post(f"{club.url}start/", {"tournament": ""})
    assert started.url == f"/tournaments/{rematch['code']}/?already"
    assert lee.api(f"tournaments/{first}/rematch").json() == rematch, "a guest can still come along"


def test_a_barred_player_neither_founds_the_club_nor_is_enrolled():
    pobi, pest = Browser(), Browser()
    table = pest.play_a_round("pest", pobi.play_a_round("pobi"))
    gateway.submit(table, Remove(pest.player, bar=True), pobi.player)
    gateway.record_queued()
    assert "Make this a club" not in pest.read(f"/t/{table}/recap/")
    form = {"club_name": "Friday", "name": "pobi"}
    assert [each.post(f"/clubs/new/?from={table}", form).status_code for each in (pest, pobi)] == [403, 302]
    assert [member.name for member in Member.objects.all()] == ["pobi"]


def test_a_table_is_listed_with_its_people_and_its_lock_and_then_with_shared_places(club):
    table = club.owner.play_a_round("pobi", club=club.code)
    club.browsers["mina"].play_a_round("mina", table)
    gateway.submit(table, AddBot(), club.owner.player)
    gateway.submit(table, SetTable(locked=True), club.owner.player)
    gateway.record_queued()
    assert "A locked table pobi · 2 players Go there" in club.owner.read(club.url)
    gateway.submit(table, Close(), club.owner.player)
    gateway.record_queued()
    Standing.objects.update(net_tenths=1000)
    assert "#1 pobi +100 #1 mina +100" in club.owner.read(club.url)
    assert "Best result pobi, mina +100" in club.owner.read(f"/t/{table}/recap/")


def test_an_open_page_learns_that_the_operator_deleted_an_evening(club):
    club.play()
    before = club.owner.get(f"{club.url}now/").text
    deleting.delete_tournament(Tournament.objects.get())
    assert club.owner.get(f"{club.url}now/").text != before


def test_two_members_who_start_a_tournament_at_once_are_entered_in_one(club):
    club.owner.post(f"{club.url}start/", {"tournament": ""})
    page = club.browsers["mina"].post(f"{club.url}start/", {"tournament": ""}, follow=True)
    assert [each.name for each in Tournament.objects.get().state.entrants] == ["pobi", "mina"]
    assert "already had a tournament gathering" in text_of(page)
    assert "only members get points" not in text_of(page)
    assert "only members get points" in Browser().read(Tournament.objects.get().get_absolute_url())


def test_a_second_table_is_opened_only_by_someone_who_has_seen_the_first(club):
    def open_table(name, page):
        seen = re.search(r'name="seen" value="(\d+)"', page.text)[1]
        return club.browsers[name].post(f"{club.url}start/", {"table": "", "seen": seen}, follow=True)

    before = club.owner.get(club.url)
    assert open_table("pobi", before).context["table"] == open_table("pobi", before).context["table"]
    told = open_table("mina", before)
    assert ("opened a table first" in text_of(told), Table.objects.count()) == (True, 1)
    open_table("mina", told)
    assert Table.objects.count() == 2


def test_a_rematch_tells_of_a_tournament_that_was_gathering_first(club):
    club.play()
    ended = Tournament.objects.get().code
    first = club.browsers["mina"].post(f"{club.url}start/", {"tournament": ""}).url
    rematch = club.owner.get(club.owner.api(f"tournaments/{ended}/rematch").json()["url"])
    assert "was gathering first" in text_of(rematch)
    assert f'href="{first}"' in rematch.text
    assert "was gathering first" not in club.owner.read(first)


def test_a_rematch_that_was_opened_before_the_club_is_the_clubs_too():
    host = Browser()
    first = host.host_tournament({"pobi": host, "mina": Browser()})
    host.play_tournament(first)
    rematch = host.api(f"tournaments/{first}/rematch").json()["code"]
    host.post(f"/clubs/new/?from={first}", {"club_name": "Friday", "name": "pobi"})
    assert evenings.club_of(rematch) == Club.objects.get()


@pytest.mark.parametrize(
    ("page", "action", "model"),
    [("/clubs/new/", "/clubs/new/", Club), ("/", "/tournaments/", Tournament), ("/", "/play/", Table)],
)
def test_a_form_that_is_sent_again_creates_nothing_more(page, action, model):
    def fill_in():
        form_id = re.search(r'name="form_id" value="(\w+)"', browser.get(page).text)[1]
        return {"form_id": form_id, "club_name": "Friday", "name": "pobi"}

    browser = Browser()
    form = fill_in()
    assert browser.post(action, form).url == browser.post(action, form).url
    assert model.objects.count() == 1
    browser.post(action, fill_in())
    assert model.objects.count() == 2
