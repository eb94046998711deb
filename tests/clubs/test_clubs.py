"""Clubs through their routes: members, points, seasons, and what the owner and a stranger can do."""

import csv
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness import large_club
from tables.admin import deleting
from tables.clubs import evenings, membership, points
from tables.engine.commands import AddBot, Close, Remove, SetTable
from tables.live import gateway
from tables.live.tournaments import storage
from tables.models import Club, Finish, Member, Standing, Table, Tournament
from tables.operations.audit import audit
from tables.tournaments import commands
from tests.admin.party import form_of, text_of
from tests.people import Browser
from tests.tournaments.cup import Cup


class Friends:
    def __init__(self):
        self.owner = Browser()
        self.code = self.owner.found()
        self.url = f"/clubs/{self.code}/"
        self.browsers = {"pobi": self.owner} | {
            name: Browser().join(self.code, name) for name in ("mina", "lee")
        }

    def play(self, **guests):
        return self.owner.play_tournament(self.owner.host_tournament(self.browsers | guests, club=self.code))

    def standings(self):
        members = self.owner.get(f"/api/clubs/{self.code}/").json()["members"]
        return [(each["name"], each["points"], each["tournaments"], each["wins"]) for each in members]

    def manage(self, what, name=None, by=None, **fields):
        query = f"?member={Member.objects.get(name=name).pk}" if name else ""
        return (by or self.owner).post(f"{self.url}manage/{what}/{query}", fields)


@pytest.fixture
def club():
    return Friends()


def test_founding_and_joining_answer_as_documented():
    owner, friend = Browser(), Browser()
    created = owner.api("clubs", name="Friday", member_name="pobi")
    code = created.json()["code"]
    assert (created.status_code, created.json()["url"]) == (201, f"http://testserver/clubs/{code}/")
    assert friend.api(f"clubs/{code}/members", name="ＰＯＢＩ").json()["reason"] == "name_taken"
    shown = friend.join(code, "mina").join(code, "Mina").get(f"/api/clubs/{code}/").json()
    assert shown["name"] == "Friday"
    assert [(each["player"], each["name"], each["points"]) for each in shown["members"]] == [
        (owner.player, "pobi", 0),
        (friend.player, "Mina", 0),
    ]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"name": " ", "member_name": "a"},
        {"name": "x" * 999, "member_name": "a"},
        {"name": "a", "member_name": ""},
    ],
)
def test_a_bad_club_is_refused_and_leaves_nothing(body):
    assert Browser().api("clubs", **body).status_code == 400
    assert not Club.objects.exists()


@pytest.mark.parametrize("kind", ["tables", "tournaments"])
def test_only_a_member_may_name_a_club(club, kind):
    for browser, code in ((Browser(), club.code), (club.owner, "0123456789AB")):
        refused = browser.api(kind, club=code)
        assert (refused.status_code, refused.json()["error"]) == (403, "not_allowed")
    assert not Table.objects.exists()
    assert not Tournament.objects.exists()
    code = club.browsers["mina"].api(kind, club=club.code).json()["code"]
    assert code in club.owner.get(f"{club.url}now/").text


def test_points_count_people_below_and_neither_bots_nor_the_removed_get_any():
    cup = Cup(4).do(AddBot()).start().do(commands.Remove("p2"))
    cup.finish(lambda entry: [{5: 900, 3: 800, 1: 700}.get(entry, 100)] * 3).wait(60)
    assert cup.places == [3, 5, 2, 4, 1]
    assert points.by_entry(cup.state) == {3: 4, 1: 3, 4: 2}


def test_a_guest_counts_as_a_person_below_and_points_are_given_once(club):
    places = club.play(guest=Browser())
    storage.advance(Tournament.objects.get().code)
    club.owner.play_a_round("pobi", club=club.code)
    assert club.standings() == [
        (name, 4 - index, 1, int(index == 0)) for index, name in enumerate(places) if name != "guest"
    ]
    assert audit().discrepancies == []
    Finish.objects.filter(member__name="mina").update(points=9)
    assert "mina has 9 club points" in audit().discrepancies[0].message


def test_a_new_season_keeps_its_champion_and_the_head_to_head(club):
    assert "Nobody has points" in text_of(club.manage("new-season", season=1))
    first, _, last = club.play()
    for _ in range(2):
        club.manage("new-season", season=1)
    assert {figures[1:] for figures in club.standings()} == {(0, 0, 0)}
    page = club.browsers[first].read(club.url)
    assert "Season 2 · 3 members" in page
    assert f"Past champions {first} Season 1 · 3 points" in page
    assert f"{last} 1 0" in page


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


def test_a_replaced_link_leads_members_on_and_tells_others_nothing(club):
    club.manage("remove", "lee")
    for _ in range(2):
        club.manage("new-link")
    assert club.browsers["mina"].get(club.url).url == Club.objects.get().get_absolute_url() != club.url
    for visitor in (club.browsers["lee"], Browser()):
        for path in (
            "/clubs/{}/",
            "/clubs/{}/now/",
            "/clubs/{}/standings.csv",
            "/clubs/{}/qr.svg",
            "/api/clubs/{}/",
        ):
            old, unknown = (visitor.get(path.format(code)) for code in (club.code, "0123456789AB"))
            assert (old.status_code, text_of(old)) == (404, text_of(unknown))
        assert visitor.api(f"clubs/{club.code}/members", name="lee").status_code == 404
        assert visitor.get(f"/join/?code={club.code}").status_code == 404


def test_only_the_owner_manages_and_can_hand_the_club_over(club):
    mina = club.browsers["mina"]
    for what in ("remove", "hand-over", "member-link", "new-link", "new-season"):
        assert club.manage(what, "lee", by=mina).status_code == 403
    token = club.manage("member-link", "mina").json()["url"].partition("#")[2]
    club.manage("hand-over", "mina")
    assert Browser().use(token).status_code == 410, "or the last owner could take the club back"
    assert [each.get(f"{club.url}manage/").status_code for each in (mina, club.owner)] == [200, 403]


def test_a_place_given_back_has_its_points_and_none_of_the_persons_tables(club):
    club.play()
    private = club.browsers["mina"].play_a_round("mina", name="Private")
    before, new_phone = club.standings(), Browser().join(club.code, "mina again")
    token = club.manage("member-link", "mina").json()["url"].partition("#")[2]
    assert club.owner.use(token).status_code == 403
    assert new_phone.use(token).url == club.url
    assert club.standings() == before
    assert new_phone.get(club.url).context["own"].name == "mina"
    assert private not in new_phone.get("/me/").text + new_phone.get("/").text


def test_leaving_keeps_the_points_and_the_last_member_takes_the_club_along(club):
    club.play()
    before = club.standings()
    club.owner.post(f"{club.url}leave/")
    assert Club.objects.get().owner.name == "mina"
    club.owner.join(club.code, "pobi")
    assert club.standings() == before
    for browser in club.browsers.values():
        browser.post(f"{club.url}leave/")
    assert (Club.objects.count(), Tournament.objects.count()) == (0, 1)


def test_the_limits_hold(club, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    monkeypatch.setattr(membership, "MAX_CLUBS_PER_PLAYER", 1)
    assert Browser().api(f"clubs/{club.code}/members", name="four").json()["reason"] == "table_full"
    assert club.owner.api("clubs", name="Another", member_name="pobi").status_code == 403
    club.owner.join(club.code, "renamed")
    assert Club.objects.count() == 1


def test_names_stay_text_in_the_page_and_the_spreadsheet(club):
    for name in ("=1+1", "1.10", "<i>x"):
        Browser().join(club.code, name)
    assert "<i>" not in club.owner.get(club.url).text + club.owner.get(f"{club.url}manage/").text
    text = club.owner.get(f"{club.url}standings.csv").content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(text.splitlines())][3:] == ["'=1+1", "'1.10", "<i>x"]


def test_the_pages_take_as_many_queries_at_a_hundred_members_and_a_thousand_evenings(club, admin_client):
    def counts():
        found = []
        pages = [
            (club.owner, club.url + page) for page in ("", "?page=2", "now/", "manage/", "standings.csv")
        ]
        pages += [(club.owner, f"/api/clubs/{club.code}/"), (admin_client, "/admin/tables/club/")]
        for browser, path in [*pages, (admin_client, f"/admin/tables/club/{Club.objects.get().pk}/change/")]:
            browser.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(path).status_code == 200
            found.append(len(queries))
        return found

    table = club.owner.api("tables", club=club.code).json()["code"]
    large_club.fill(club.code, table, members=3, evenings=12, entrants=3)
    small = counts()
    large_club.fill(club.code, table, members=100, evenings=988, entrants=12)
    assert counts() == small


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


def test_a_new_name_in_the_admin_keeps_an_owner_who_came_meanwhile(club, admin_client):
    url = f"/admin/tables/club/{Club.objects.get().pk}/change/"
    form = form_of(admin_client.get(url))
    club.manage("hand-over", "mina")
    assert admin_client.post(url, form | {"name": "Saturday"}).status_code == 302
    assert Club.objects.values_list("name", "owner__name").get() == ("Saturday", "mina")


def test_an_open_page_learns_that_the_operator_deleted_an_evening(club):
    club.play()
    before = club.owner.get(f"{club.url}now/").text
    deleting.delete_tournament(Tournament.objects.get())
    assert club.owner.get(f"{club.url}now/").text != before


def test_saving_the_rules_keeps_a_name_that_was_changed_meanwhile(club):
    form = form_of(club.owner.get(f"{club.url}manage/"))
    Club.objects.update(name="Saturday")
    assert club.owner.post(f"{club.url}manage/", form).status_code == 302
    assert Club.objects.get().name == "Saturday"


def test_the_admin_finds_members_by_their_clubs_link(club, admin_client):
    found = admin_client.get("/admin/tables/member/", {"q": f"http://testserver{club.url}"})
    assert found.context["cl"].result_count == 3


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


def test_going_back_to_a_question_that_was_answered_shows_the_outcome(club):
    lee, question = (
        club.browsers["lee"],
        f"{club.url}manage/remove/?member={Member.objects.get(name='mina').pk}",
    )
    lee.post(f"{club.url}leave/")
    assert lee.get(f"{club.url}leave/").url == club.url
    club.owner.post(question)
    assert "no longer a member" in text_of(club.owner.get(question, follow=True))


def test_a_hand_over_or_a_last_leaving_that_is_sent_again_is_not_called_refused(club):
    assert club.manage("hand-over", "mina").url == club.url
    assert club.manage("hand-over", "mina").url == f"{club.url}?was=owner"
    for browser in club.browsers.values():
        browser.post(f"{club.url}leave/")
    assert (browser.post(f"{club.url}leave/").url, Club.objects.exists()) == ("/", False)


def test_a_new_season_is_offered_once_someone_has_points(club):
    assert "Start a new season" not in club.owner.read(f"{club.url}manage/")
    club.play()
    assert "Start a new season" in club.owner.read(f"{club.url}manage/")


def test_a_refusal_tells_a_browser_that_it_was_signed_out(club):
    phone = Browser()
    phone.use(club.owner.token())
    club.owner.post("/me/sign-out-others/")
    assert "was signed out" in text_of(phone.post(f"{club.url}start/", {"table": ""}))
    assert "was signed out" not in text_of(Browser().post(f"{club.url}start/", {"table": ""}))


@pytest.mark.parametrize(
    ("name", "was", "told"),
    [("pobi", "member", "now the club’s owner"), ("mina", "owner", "no longer the club’s owner")],
)
def test_an_open_page_is_told_of_a_new_owner(club, name, was, told):
    assert told in club.browsers[name].read(f"{club.url}?was={was}")


def test_a_rematch_tells_of_a_tournament_that_was_gathering_first(club):
    club.play()
    ended = Tournament.objects.get().code
    first = club.browsers["mina"].post(f"{club.url}start/", {"tournament": ""}).url
    rematch = club.owner.get(club.owner.api(f"tournaments/{ended}/rematch").json()["url"])
    assert "was gathering first" in text_of(rematch)
    assert f'href="{first}"' in rematch.text
    assert "was gathering first" not in club.owner.read(first)


def test_a_place_is_not_given_back_while_its_points_are_being_played_for(club):
    code = club.owner.host_tournament(club.browsers, club=club.code)
    token, phone = club.manage("member-link", "mina").json()["url"].partition("#")[2], Browser()
    for asked in (phone.post("/link/", {"token": token}), phone.use(token)):
        assert (asked.status_code, "would lose its points" in text_of(asked)) == (403, True)
    club.owner.play_tournament(code)
    assert phone.use(token).url == club.url
    assert Member.objects.get(player_id=phone.player).finishes.count() == 1


def test_the_link_can_be_replaced_again_from_the_page_that_back_leads_to(club):
    club.manage("new-link")
    second = Club.objects.get().code
    assert club.owner.get(f"{club.url}manage/new-link/").url == f"/clubs/{second}/manage/new-link/"


def test_a_rematch_that_was_opened_before_the_club_is_the_clubs_too():
    host = Browser()
    first = host.host_tournament({"pobi": host, "mina": Browser()})
    host.play_tournament(first)
    rematch = host.api(f"tournaments/{first}/rematch").json()["code"]
    host.post(f"/clubs/new/?from={first}", {"club_name": "Friday", "name": "pobi"})
    assert evenings.club_of(rematch) == Club.objects.get()


def test_someone_who_has_become_the_last_member_is_asked_again_before_the_club_goes(club):
    assert 'name="others_stay"' in club.owner.get(f"{club.url}leave/").text
    for name in ("mina", "lee"):
        club.browsers[name].post(f"{club.url}leave/")
    assert "are erased" in text_of(club.owner.post(f"{club.url}leave/", {"others_stay": ""}))
    assert Club.objects.exists()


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
